#include "plugins/multiprecision/avr/own_point.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/avr/readings.h"
#include "engine/code_file.h"
#include "engine/files.h"
#include "engine/hex.h"
#include "engine/plugin/openssl.h"
#include "plugins/multiprecision/avr/readings.h"
#include "plugins/multiprecision/oracle.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {
namespace {

// A name of the user's, such as main or loop, must not meet the Arduino core's. Those that start with __ call
// in the compiler's library.
std::string without_globals(const std::string& assembly) {
  std::istringstream lines(assembly);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    std::string directive;
    std::string name;
    std::istringstream(line) >> directive >> name;
    const bool exports = (directive == ".global" || directive == ".globl") && !name.starts_with("__") &&
                         line.find('$') == std::string::npos;  // which starts another statement
    kept += exports || directive == ".end" ? "" : line + '\n';
  }
  return kept;
}

}  // namespace

OwnPoint::OwnPoint(const Point& point, const UserCode& code, uint64_t seed)
    : code_(code),
      chip_(avr::chip_named(plugin::name_at(point, "target"))),
      shape_(shape_at(point)),
      inputs_(test_operands(shape_.bytes, seed)) {
  try {
    program_ = std::make_unique<avr::UserProgram>(code, chip_, macros_for(shape_));
  } catch (const avr::NoCompiler& missing) {
    throw plugin::Skip(missing.what());
  } catch (const avr::Declined& declined) {
    throw plugin::Skip(declined.what());
  }
  skip_unless_made_for_it();
  runner_ = std::make_unique<avr::WatchedRunner>(chip_, program_->image(), program_->entry().address, seed);
}

// Only a kernel that gives a right answer elsewhere is excused here, so that no bug passes for a skip.
void OwnPoint::skip_unless_made_for_it() const {
  const std::optional<Behaviour> seen = observe(*program_, chip_, shape_.bytes);
  if (seen && seen->right) {
    if (const int bits = 8 * seen->shape.bytes; seen->shape.bytes != shape_.bytes && bits % kBitStep == 0) {
      throw plugin::Skip(fmt::format("{0} is for {1} bits: use bits={1}", code_.file_name, bits));
    }
    if (seen->shape.is_square() && !shape_.is_square()) {
      throw plugin::Skip(code_.file_name + " only squares: use operation=square");
    }
  } else if (const avr::Chip* own = program_->functions().chip; own != nullptr && own->name != chip_.name) {
    if (const std::optional<Behaviour> at_home = observe(*program_, *own, shape_.bytes);
        at_home && at_home->right) {
      throw plugin::Skip(fmt::format("{} is linked for another chip: use target={}, or link it with -mmcu={}",
                                     code_.file_name, own->name, chip_.name));
    }
  }
}

Facts OwnPoint::environment() const {
  Facts facts = avr::facts_of(avr::flash_of(program_->image()), openssl::version());
  facts["kernel"] = fmt::format("{} in {}", program_->entry().name, code_.file_name);
  if (!program_->came_linked()) {
    facts["kernel_compiler"] = program_->built_with();
  }
  return facts;
}

std::vector<Reading> OwnPoint::sample(int index) {
  const avr::Profile profile = run_checked(inputs_.at(index)).profile;
  cycles_seen_.insert(profile.cycles);
  return readings_of(profile, chip_, flash_bytes(), cycles_seen_.size() > 1);
}

avr::KernelCall OwnPoint::run_checked(const Operands& operands) {
  const Bytes b = shape_.is_square() ? Bytes{} : operands.b;
  avr::WatchedCall call;
  try {
    call = runner_->run(operands.a, b, shape_.bytes);
  } catch (const avr::Fault& fault) {
    throw avr::Fault(fmt::format("{}, for a={}{}", fault.what(), hex_of_integer(operands.a),
                                 b.empty() ? "" : " b=" + hex_of_integer(b)));
  }
  check_product(operands.a, b, call.result);
  return {call.result, call.profile};
}

std::vector<avr::Function> OwnPoint::functions_entered() const {
  std::vector<avr::Function> entered;
  for (const uint32_t address : runner_->executed()) {
    if (entered.empty() || address >= entered.back().address + entered.back().size) {
      const avr::Function* function = program_->functions().at(address);
      entered.push_back(function != nullptr ? *function : avr::Function{.address = address, .size = 2});
    }
  }
  return entered;
}

// A program that came linked also holds start-up code and whatever else the user put in.
size_t OwnPoint::flash_bytes() const {
  size_t bytes = 0;
  if (program_->came_linked()) {
    for (const avr::Function& function : functions_entered()) {
      bytes += function.size;
    }
  } else {
    for (const avr::Segment& segment : program_->image().flash) {
      bytes += segment.bytes.size();
    }
  }
  return bytes;
}

void OwnPoint::keep(const std::filesystem::path& directory) const {
  unpack_code(code_, directory);
  write_file(directory / "kernel.elf", program_->elf());
  if (const std::string listing = program_->listing(); !listing.empty()) {
    write_file(directory / "kernel.lst", listing);
  }
}

std::string OwnPoint::movable_source(const std::string& symbol) const {
  if (program_->came_linked()) {
    return moved_machine_code(symbol);
  }
  const std::string& own = program_->entry().name;
  return fmt::format("{}\n    .global {}\n{}", without_globals(program_->assembly()), symbol,
                     own == symbol ? "" : fmt::format("    .set {}, {}\n", symbol, own));
}

// Linking has fixed its addresses, so the code is taken only if it still works somewhere else, and alone.
std::string OwnPoint::moved_machine_code(const std::string& symbol) const {
  const std::vector<avr::Function> entered = functions_entered();
  const Bytes flash = avr::flash_of(program_->image());
  const uint32_t start = entered.at(0).address;
  const size_t end = std::min<size_t>(entered.back().address + entered.back().size, flash.size());
  const Bytes code(flash.begin() + start, flash.begin() + static_cast<ptrdiff_t>(end));
  const uint32_t offset = program_->entry().address - start;
  try {
    const uint32_t elsewhere = start == 0 ? 0x102 : 0;
    avr::WatchedRunner moved(chip_, {{{elsewhere, code}}}, elsewhere + offset, 0);
    for (const Operands& operands : inputs_) {
      const Bytes b = shape_.is_square() ? Bytes{} : operands.b;
      check_product(operands.a, b, moved.run(operands.a, b, shape_.bytes).result);
    }
  } catch (const std::runtime_error&) {
    throw avr::Fault(
        fmt::format("{} in {} works only at the addresses it was linked for. Make the sketch from its source",
                    program_->entry().name, code_.file_name));
  }
  std::string source = fmt::format("    .text\n    .global {0}\n    .set {0}, . + {1}\n", symbol, offset);
  for (size_t at = 0; at < code.size(); at += 16) {
    source +=
        fmt::format("    .byte {:#04x}\n",
                    fmt::join(std::span(code).subspan(at, std::min<size_t>(16, code.size() - at)), ", "));
  }
  return source;
}

}  // namespace mulbench::multiprecision
