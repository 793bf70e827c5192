#include "engine/avr/firmware/multiplier.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/avr/readings.h"
#include "engine/files.h"
#include "engine/plugin/study.h"

namespace mulbench::avr {
namespace {

using kernels::Shape;

struct Multiplier {
  const char* name;
  const char* summary;
  Program (*generate)(Shape shape, const Chip& chip, size_t flash_bytes);
};

template <Program (*Generator)(Shape)>
Program of_any_size(Shape shape, const Chip& /*chip*/, size_t /*flash_bytes*/) {
  return Generator(shape);
}

Program hybrid(Shape shape) {
  return kernels::hybrid(shape, kernels::kMaxHybridWidth);
}

Program lazy_doubling(Shape shape) {
  return shape.is_square() ? kernels::lazy_doubling(shape.bytes) : kernels::carry_catcher(shape);
}

Program karatsuba(Shape shape) {
  return kernels::karatsuba(shape, 1);
}

constexpr auto kMultipliers = std::to_array<Multiplier>({
    {"schoolbook", "Row by row", of_any_size<kernels::schoolbook>},
    {"comba", "Column by column", of_any_size<kernels::comba>},
    {"hybrid", "Gura's blocks of six bytes", of_any_size<hybrid>},
    {"carry-catcher", "Scott's multiply and square", of_any_size<kernels::carry_catcher>},
    {"lazy-doubling", "Kim, Park and Lee's square, with carry-catcher's multiply",
     of_any_size<lazy_doubling>},
    {"operand-caching", "Hutter and Wenger's multiply, for squares too",
     of_any_size<kernels::operand_caching>},
    {"karatsuba", "One level", of_any_size<karatsuba>},
    {"tuned", "Our fastest kernels that fit the flash together", kernels::tuned},
});

size_t byte_products(Shape shape) {
  return static_cast<size_t>(shape.bytes) * shape.bytes / (shape.is_square() ? 2 : 1);
}

std::string name_of(Shape shape) {
  return fmt::format("{}-bit {}", 8 * shape.bytes, shape.is_square() ? "square" : "multiply");
}

// Moves (result, a, b) to where the user's function takes them, and adds its counts. A square's b is its a.
Bytes adapter_for(const Signature& signature, Shape shape) {
  constexpr std::array<uint8_t, 3> kSpare{26, 30, 0};
  constexpr size_t kMostArguments = 4;  // a fifth would go in registers that the caller keeps
  if (signature.arguments.size() > kMostArguments) {
    throw plugin::Skip("a multiplier takes at most four arguments");
  }
  std::vector<Instruction> saves;
  std::vector<Instruction> loads;
  for (size_t position = 0; position < signature.arguments.size(); ++position) {
    const Argument argument = signature.arguments[position];
    const auto to = static_cast<uint8_t>(24 - 2 * position);
    const size_t source = std::min<size_t>(static_cast<size_t>(argument), shape.is_square() ? 1 : 2);
    const auto from = static_cast<uint8_t>(24 - 2 * source);
    if (argument >= Argument::ByteCount && argument != Argument::Unused) {
      const auto count = static_cast<int>(signature.count_for(argument, shape.bytes));
      loads.insert(loads.end(), {{.op = Op::Ldi, .d = to, .k = count % 256},
                                 {.op = Op::Ldi, .d = static_cast<uint8_t>(to + 1), .k = count / 256}});
    } else if (argument <= Argument::B && from != to) {
      const uint8_t spare = kSpare.at(saves.size());
      saves.push_back({Op::Movw, spare, from});
      loads.push_back({Op::Movw, to, spare});
    }
  }
  if (saves.size() == kSpare.size()) {
    loads.push_back({Op::Eor, 1, 1});
  }
  Bytes code;
  for (const std::vector<Instruction>* part : {&saves, &loads}) {
    std::ranges::for_each(*part, [&](const Instruction& instruction) { encode(instruction, code); });
  }
  return code;
}

Program generated(const std::string& multiplier, Shape shape, const Chip& chip, size_t room) {
  const auto* chosen =
      std::ranges::find_if(kMultipliers, [&](const Multiplier& each) { return multiplier == each.name; });
  if (chosen == kMultipliers.end()) {
    throw std::invalid_argument("unknown multiplier " + multiplier);
  }
  return chosen->generate(shape, chip, room);
}

}  // namespace

Axis multiplier_axis(Condition applies_when) {
  Axis axis{.name = kMultiplierAxis,
            .label = "Multiplier",
            .summary = "The AVR kernels that multiply and square",
            .defaults = {"tuned"},
            .applies_when = std::move(applies_when),
            .takes_code = true};
  for (const Multiplier& multiplier : kMultipliers) {
    axis.choices.push_back({multiplier.name, multiplier.summary});
  }
  return axis;
}

LinkedFirmware::LinkedFirmware(std::span<const uint8_t> elf, const Chip& chip, const std::string& multiplier,
                               std::vector<KernelSlot> slots, const std::optional<UserCode>& code)
    : image(parse_elf(elf)), chip_(chip), slots_(std::move(slots)), flash_(flash_of(image)) {
  map.add_firmware(elf);
  // The user's code goes first, where lpm can reach its tables.
  std::map<std::string, uint32_t> entries;
  std::vector<std::string> left;
  std::string excuse;
  size_t products_left = 0;
  for (const KernelSlot& slot : slots_) {
    try {
      if (code) {
        users_.push_back(std::make_shared<UserKernel>(*code, chip, slot.shape, 0));
        entries[slot.symbol] = add_users(*users_.back(), slot);
        continue;
      }
    } catch (const plugin::Skip& skip) {
      excuse = skip.what();
    }
    if (code) {
      left.push_back(name_of(slot.shape));
    }
    products_left += byte_products(slot.shape);
  }
  if (code && entries.empty()) {
    throw plugin::Skip(fmt::format("this needs a {}, and {}", fmt::join(left, " or a "),
                                   excuse.substr(0, excuse.find(": use "))));
  }
  for (const KernelSlot& slot : slots_) {
    if (!entries.contains(slot.symbol)) {
      // Each kernel may take its share of the flash that is left.
      const size_t room = (chip.flash_bytes - std::min<size_t>(flash_.size(), chip.flash_bytes)) *
                          byte_products(slot.shape) / products_left;
      const bool gives_way = !code && slot.is_minor && multiplier != "tuned" &&
                             generated(multiplier, slot.shape, chip, room).machine_code().size() > room;
      if (gives_way) {
        left.push_back(name_of(slot.shape));
      }
      entries[slot.symbol] = add_generated(slot, code || gives_way ? "tuned" : multiplier, room);
      products_left -= byte_products(slot.shape);
    }
    Bytes jump;
    encode({.op = Op::Jmp, .k = static_cast<int32_t>(entries[slot.symbol] / 2)}, jump);
    std::ranges::copy(jump, flash_.begin() + image.address_of(slot.symbol));
  }
  if (flash_.size() > chip.flash_bytes) {
    throw plugin::Skip(
        fmt::format("with the {} kernels the program is {} bytes over the flash of the {}; use "
                    "multiplier=tuned",
                    multiplier, flash_.size() - chip.flash_bytes, chip.name));
  }
  note = left.empty() ? "" : fmt::format("tuned does the {}", fmt::join(left, " and the "));
  image.flash = {{0, flash_}};
}

uint32_t LinkedFirmware::add_generated(const KernelSlot& slot, const std::string& multiplier, size_t room) {
  flash_.resize(flash_.size() + flash_.size() % 2);
  const auto entry = static_cast<uint32_t>(flash_.size());
  const Program kernel = generated(multiplier, slot.shape, chip_, room);
  std::ranges::copy(kernel.machine_code(), std::back_inserter(flash_));
  const std::string file = slot.symbol + ".S";
  listings_[file] =
      kernel.assembly_source(slot.symbol, fmt::format("{}, on {} bytes", multiplier, slot.shape.bytes));
  map.add_generated(entry, slot.symbol, file, [source = listings_[file]] { return source; });
  return entry;
}

uint32_t LinkedFirmware::add_users(UserKernel& kernel, const KernelSlot& slot) {
  Bytes adapter = adapter_for(kernel.signature(), slot.shape);
  flash_.resize(flash_.size() + flash_.size() % 2);
  const auto start = static_cast<uint32_t>(flash_.size());
  const PlacedKernel placed = kernel.placed_at({start, Simulator(chip_, image).free_ram_start()});
  for (const Segment& segment : placed.image.flash) {
    flash_.resize(std::max(flash_.size(), (segment.address + segment.bytes.size() + 1) / 2 * 2), 0xff);
    std::ranges::copy(segment.bytes, flash_.begin() + segment.address);
  }
  image.ram.insert(image.ram.end(), placed.image.ram.begin(), placed.image.ram.end());
  map.add(start, placed.functions, placed.lines);
  facts = kernel.facts();
  if (adapter.empty()) {
    return placed.entry;
  }
  const auto entry = static_cast<uint32_t>(flash_.size());
  encode({.op = Op::Jmp, .k = static_cast<int32_t>(placed.entry / 2)}, adapter);
  flash_.insert(flash_.end(), adapter.begin(), adapter.end());
  map.add(entry, {{{slot.symbol, entry, static_cast<uint32_t>(adapter.size())}}}, nullptr);
  return entry;
}

void LinkedFirmware::check_kernels(uint64_t seed) const {
  for (const std::shared_ptr<UserKernel>& user : users_) {
    user->explaining([&] {
      do {
        user->checked().check_more(kLanes);
      } while (user->checked().is_searching());
    });
  }
  for (const auto& [symbol, shape, is_minor] : slots_) {
    CheckedKernel(chip_, image, image.address_of(symbol), plain_signature(shape),
                  std::make_unique<plugin::Product>(shape), seed)
        .check_as_usual();
  }
}

void LinkedFirmware::keep(const std::filesystem::path& directory) const {
  write_file(directory / "flash.bin", std::string(flash_.begin(), flash_.end()));
  for (const auto& [name, listing] : listings_) {
    write_file(directory / name, listing);
  }
  if (!users_.empty()) {
    users_.front()->keep(directory);
  }
}

Condition multiplier_limits(const UserCode& code, const Chip& chip) {
  chip_for(code);
  UserProbe(code, chip)
      .limits(kernels::Operation::Multiply, {kByteStep});  // which throws if it does not build
  return {{kTargetAxis, {std::string(chip.name)}}};
}

Condition target_for_code(const UserCode& code, const Chip& chip,
                          const std::function<void()>& build_for_host) {
  if (code.file_name.ends_with(".elf")) {
    return multiplier_limits(code, chip);
  }
  bool builds = false;
  bool multiplies = false;
  try {
    UserProbe probe(code, chip);
    const plugin::Limits limits = probe.limits(kernels::Operation::Multiply, {32});
    builds = true;
    const auto seen = probe.observe({limits.operation.value_or(kernels::Operation::Multiply),
                                     limits.sizes.empty() ? 32 : limits.sizes.front()});
    multiplies = seen && seen->right;
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the host has the last word
  }
  try {
    if (!multiplies) {
      build_for_host();
      return {{kTargetAxis, {"cpu"}}};
    }
  } catch (const std::runtime_error&) {
    if (!builds) {
      throw;
    }
  }
  return {{kTargetAxis, {std::string(chip.name)}}};
}

}  // namespace mulbench::avr
