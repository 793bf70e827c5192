#include "engine/avr/user_kernel.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/avr/fault.h"
#include "engine/avr/readings.h"
#include "engine/code_file.h"
#include "engine/files.h"
#include "engine/plugin/study.h"

namespace mulbench::avr {
namespace {

LineFinder lines_of(const std::shared_ptr<UserProgram>& program) {
  return [program](std::span<ProfileRow> rows) { program->find_lines(rows); };
}

}  // namespace

UserKernel::UserKernel(const UserCode& code, const Chip& chip, plugin::Shape shape, uint64_t seed,
                       const Bytes& modulus)
    : chip_(chip), shape_(shape), modulus_(modulus), seed_(seed), probe_(code, chip, modulus) {
  skip_unless_made_for_it();
  program_ = probe_.program_for(shape);
  signature_ = probe_.signature_for(shape);
  if (code.options.arguments.empty()) {
    drop_unused_arguments();
  }
  checked_ = make_checked(program_->image(), program_->entry().address);
  explaining([this] { require_no_peripherals(); });
}

std::unique_ptr<CheckedKernel> UserKernel::make_checked(const Image& image, uint32_t entry) const {
  return std::make_unique<CheckedKernel>(chip_, image, entry, signature_,
                                         std::make_unique<plugin::Product>(shape_, modulus_), seed_, true);
}

Operands UserKernel::some_operands() const {
  plugin::Random random(seed_);
  return plugin::Product(shape_, modulus_).draw_uniformly(random);
}

void UserKernel::skip_unless_made_for_it() {
  const UserCode& code = probe_.code();
  if (const Chip* own = chip_for(code); own != nullptr && own->name != chip_.name) {
    const auto is_right = [&](UserProbe& probe) {
      return probe.observe(shape_).value_or(plugin::Behaviour{}).right;
    };
    if (UserProbe at_home(code, *own, modulus_);
        own->xmega != chip_.xmega || (!is_right(probe_) && is_right(at_home))) {
      throw plugin::Skip(fmt::format("{} is linked for another chip: use target={}, or link it with -mmcu={}",
                                     code.file_name, own->name, chip_.name));
    }
  }
  if (const std::string excuse = probe_.excuse_at(shape_); !excuse.empty()) {
    throw plugin::Skip(excuse);
  }
}

// The high byte of a length is nearly always zero, which would hide a register that was never cleared.
void UserKernel::drop_unused_arguments() {
  const auto count = std::ranges::find(signature_.arguments, Argument::ByteCount);
  LeakTracker tracker(chip_);
  tracker.mark(24 - 2 * static_cast<int>(count - signature_.arguments.begin()), 1);
  if (!make_checked(program_->image(), program_->entry().address)->is_swayed_by(tracker, some_operands())) {
    *count = Argument::Unused;
  }
  if (const auto seen = probe_.observe(shape_); seen && seen->shape.is_square() && shape_.is_square()) {
    std::ranges::replace(signature_.arguments, Argument::B, Argument::Unused);
  }
}

void UserKernel::require_no_peripherals() {
  LeakTracker tracker(chip_);
  tracker.mark_peripherals();
  const std::unique_ptr<CheckedKernel> trial = make_checked(program_->image(), program_->entry().address);
  if (trial->is_swayed_by(tracker, some_operands())) {
    const uint32_t address = tracker.first_peripheral_read().value();
    blame(trial->runner().simulator().instruction_at(address).instruction, address,
          "reads a timer or another peripheral, and the function depends on what it reads. Timers and "
          "peripherals "
          "are not simulated");
  }
}

void UserKernel::explaining(const std::function<void()>& action) {
  try {
    action();
  } catch (const plugin::WrongResult& wrong) {
    throw plugin::WrongResult(wrong.what() + probe_.advice_at(shape_), wrong.evidence);
  } catch (const Fault& fault) {
    std::array rows{ProfileRow{fault.address.value_or(0)}};
    program_->find_lines(std::span(rows).first(fault.address ? 1 : 0));
    throw Fault((rows[0].line > 0 ? rows[0].place() + ": " : "") + fault.what() + probe_.advice_at(shape_));
  }
}

CodeMap UserKernel::code_map() const {
  CodeMap map;
  map.add(0, program_->functions(), lines_of(program_));
  return map;
}

Facts UserKernel::facts() const {
  const UserCode& code = probe_.code();
  Facts facts{{"kernel", fmt::format("{} in {}", program_->entry().readable_name(), code.file_name)}};
  if (!program_->came_linked()) {
    facts["kernel_compiler"] = program_->built_with();
  }
  if (!code.options.arguments.empty()) {
    facts["kernel_arguments"] = signature_.describe();
  }
  return facts;
}

std::string UserKernel::note_on_chip() const {
  const std::string& device = program_->functions().device;
  return device.empty() || device == chip_.name
             ? ""
             : fmt::format("linked for the {}, and run on the {}", device, chip_.name);
}

std::vector<Function> UserKernel::functions_entered() const {
  std::vector<Function> entered;
  for (const uint32_t address : checked_->runner().simulator().reached()) {
    if (entered.empty() || address >= entered.back().address + entered.back().size) {
      const Function* function = program_->functions().at(address);
      entered.push_back(function != nullptr ? *function : Function{.address = address, .size = 2});
    }
  }
  return entered;
}

// A program that came linked also holds start-up code and whatever else the user put in.
size_t UserKernel::flash_bytes() const {
  size_t bytes = 0;
  if (program_->came_linked()) {
    for (const Function& function : functions_entered()) {
      bytes += function.size;
    }
  } else {
    for (const Segment& segment : program_->image().flash) {
      bytes += segment.bytes.size();
    }
  }
  return bytes;
}

PlacedKernel UserKernel::placed_at(const Placement& placement) {
  if (!program_->came_linked()) {
    const auto placed =
        std::make_shared<UserProgram>(probe_.code(), chip_, plugin::macros_for(shape_), placement);
    return {placed->image(), placed->entry().address, placed->functions(), lines_of(placed)};
  }
  // Linking has fixed its addresses, so the code is taken only if it still works somewhere else, and alone.
  explaining([&] { checked_->check_more(kLanes); });
  const std::vector<Function> entered = functions_entered();
  const Bytes flash = flash_of(program_->image());
  const uint32_t start = entered.at(0).address;
  const size_t end = std::min<size_t>(entered.back().address + entered.back().size, flash.size());
  const uint32_t offset = program_->entry().address - start;
  const auto moved_to = [&](uint32_t address) {
    return PlacedKernel{
        {{{address, Bytes(flash.begin() + start, flash.begin() + static_cast<ptrdiff_t>(end))}}},
        address + offset};
  };
  try {
    const PlacedKernel elsewhere = moved_to(start == 0 ? 0x102 : 0);
    make_checked(elsewhere.image, elsewhere.entry)->check_more(kLanes);
  } catch (const std::runtime_error&) {
    throw Fault(fmt::format("{} in {} works only at the addresses it was linked for. Give its source instead",
                            program_->entry().readable_name(), probe_.code().file_name));
  }
  PlacedKernel placed = moved_to(placement.flash);
  for (Function function : entered) {
    function.address += placement.flash - start;
    placed.functions.functions.push_back(function);
  }
  return placed;
}

void UserKernel::keep(const std::filesystem::path& directory) const {
  unpack_code(probe_.code(), directory);
  write_file(directory / "kernel.elf", program_->elf());
  if (const std::string listing = program_->listing(); !listing.empty()) {
    write_file(directory / "kernel.lst", listing);
  }
}

}  // namespace mulbench::avr
