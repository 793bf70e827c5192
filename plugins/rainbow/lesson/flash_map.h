// What lies where in an image's flash, and which of its bytes a run reads.
#pragma once

#include <optional>

#include "engine/avr/image.h"
#include "engine/lesson/recorder.h"
#include "plugins/rainbow/variant.h"

namespace mulbench::rainbow {

struct Extent {
  std::string region;  // the name of its role
  std::string name;
  uint32_t start = 0;
  uint32_t size = 0;
};

// The program, the index, and each piece at the address that the image's own index gives.
std::vector<Extent> extents_of(const Variant& variant, const avr::Image& image);

// A role for each region, and for each a solid one without a label, whose name ends in kReadSuffix.
std::vector<lesson::Role> region_roles();
inline constexpr const char* kReadSuffix = "-read";

// Blank cells of `cell_bytes` each, enough for `bytes`.
lesson::View flash_grid(std::string title, lesson::Area area, size_t bytes, size_t cell_bytes);

// The region that fills most of each cell, up to the end of the image.
std::vector<std::string> regions_by_cell(const std::vector<Extent>& extents, size_t cell_bytes);

// As in "4,096".
std::string grouped(int64_t number);

// Follows a run from its first instruction, to tell the addresses that lpm and elpm read.
class FlashReads {
 public:
  explicit FlashReads(const avr::Image& image);

  [[nodiscard]] const avr::Instruction& instruction_at(uint32_t address) const {
    return code_.at(address / 2);
  }
  // Takes each instruction once it has run. Throws std::logic_error if it got another byte than the address
  // holds.
  std::optional<uint32_t> follow(uint32_t address, ByteView registers);

 private:
  ByteView flash_;
  std::vector<avr::Instruction> code_;  // by word address
  uint32_t z_ = 0;                      // before the instruction
  uint32_t rampz_ = 0;
};

}  // namespace mulbench::rainbow
