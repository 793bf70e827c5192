#include "plugins/rainbow/avr/flash.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "engine/hex.h"

namespace mulbench::rainbow {

#define RAINBOW_PROGRAM(name) ByteView name();
#include "programs.inc"
#undef RAINBOW_PROGRAM

ByteView program_for(const Variant& variant) {
#define RAINBOW_PROGRAM(name) {#name, name()},
  static const std::map<std::string, ByteView> kPrograms{
#include "programs.inc"
  };
#undef RAINBOW_PROGRAM
  const bool has_layout = !variant.signs && variant.strategy != Strategy::Tuned;
  std::string name =
      fmt::format("{}_{}_{}", variant.signs ? "sign" : "verify", variant.parameters == kIc ? "ic" : "small",
                  kStrategyNames.at(static_cast<size_t>(variant.strategy)));
  if (has_layout) {
    name += fmt::format("_{}", kLayoutNames.at(static_cast<size_t>(variant.layout)));
  }
  std::ranges::replace(name, '-', '_');
  return kPrograms.at(name);
}

avr::Image image_with(ByteView program, const Pieces& pieces) {
  avr::Image image = avr::parse_elf(program);
  Bytes flash(image.address_of("__data_load_end"), 0xff);
  for (const avr::Segment& segment : image.flash) {
    std::ranges::copy(segment.bytes, flash.begin() + segment.address);
  }
  size_t address = flash.size() + sizeof(uint32_t) * pieces.size();
  for (const Bytes& piece : pieces) {
    for (size_t byte = 0; byte < sizeof(uint32_t); ++byte) {
      flash.push_back(address >> (8 * byte));
    }
    address += piece.size();
  }
  for (const Bytes& piece : pieces) {
    flash.insert(flash.end(), piece.begin(), piece.end());
  }
  image.flash = {{0, std::move(flash)}};
  return image;
}

std::string intel_hex(ByteView flash) {
  constexpr size_t kLine = 32;
  constexpr uint8_t kData = 0;
  constexpr uint8_t kEnd = 1;
  constexpr uint8_t kHighAddress = 4;
  std::string text;
  const auto add_record = [&](uint8_t type, size_t address, ByteView data) {
    Bytes record{static_cast<uint8_t>(data.size()), static_cast<uint8_t>(address >> 8U),
                 static_cast<uint8_t>(address), type};
    std::ranges::copy(data, std::back_inserter(record));
    record.push_back(-std::accumulate(record.begin(), record.end(), 0));
    text += ":" + hex_of_bytes(record) + "\n";
  };
  for (size_t address = 0; address < flash.size(); address += kLine) {
    if (address % 0x10000 == 0) {
      add_record(kHighAddress, 0, Bytes{0, static_cast<uint8_t>(address >> 16U)});
    }
    add_record(kData, address, flash.subspan(address, std::min(kLine, flash.size() - address)));
  }
  add_record(kEnd, 0, {});
  std::ranges::transform(text, text.begin(), [](char digit) { return std::toupper(digit); });
  return text;
}

}  // namespace mulbench::rainbow
