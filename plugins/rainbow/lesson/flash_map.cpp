#include "plugins/rainbow/lesson/flash_map.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "engine/avr/chip.h"
#include "plugins/rainbow/kernels/full_table.h"

namespace mulbench::rainbow {
namespace {

using lesson::Colour;

// In the order of pieces.cpp.
std::vector<Extent> named_pieces(const Variant& variant) {
  std::vector<Extent> pieces;
  const auto add_numbered = [&](const std::string& region, const char* name, size_t count) {
    for (size_t number = 1; number <= count; ++number) {
      pieces.push_back({region, fmt::format("{} {}", name, number)});
    }
  };
  add_numbered("tables", "product table",
               variant.strategy == Strategy::FullTable ? kernels::FullTable::kPieces : 0);
  if (variant.signs) {
    for (const char* name :
         {"noise key", "matrix of S⁻¹", "offset of S⁻¹", "matrix of T⁻¹", "offset of T⁻¹"}) {
      pieces.push_back({"maps", name});
    }
    for (const char* layer : {"layer1", "layer2"}) {
      pieces.insert(pieces.end(), {{layer, "oil terms"}, {layer, "vinegar terms"}});
      add_numbered(layer, "vinegar × vinegar, half", 2);
      pieces.push_back({layer, "constants"});
      add_numbered(layer, "vinegar × oil, equation", variant.parameters.first_oil);
    }
  } else if (variant.layout == kernels::Layout::ByMonomial) {
    pieces.push_back({"public", "linear terms"});
    add_numbered("public", "quadratic terms, run", variant.parameters.variables() + 1);
    pieces.push_back({"public", "constants"});
  } else {
    add_numbered("public", "equation", variant.parameters.equations());
  }
  return pieces;
}

}  // namespace

std::vector<Extent> extents_of(const Variant& variant, const avr::Image& image) {
  const Bytes& flash = image.flash.front().bytes;
  const uint32_t index = image.address_of("__data_load_end");
  std::vector<Extent> extents{{"program", "program"}, {"program", "index", index}};
  uint32_t entry = index;
  for (Extent& piece : named_pieces(variant)) {
    for (int shift = 0; shift < 32; shift += 8) {
      piece.start |= uint32_t{flash.at(entry++)} << shift;
    }
    extents.push_back(piece);
  }
  if (extents.at(2).start != entry) {
    throw std::logic_error("the image has other pieces than the lesson has names for");
  }
  for (size_t each = 0; each < extents.size(); ++each) {
    extents[each].size =
        (each + 1 < extents.size() ? extents[each + 1].start : flash.size()) - extents[each].start;
  }
  return extents;
}

std::vector<lesson::Role> region_roles() {
  std::vector<lesson::Role> roles{
      {"program", "Program", Colour::Pink},   {"tables", "Product tables", Colour::Orange},
      {"maps", "S⁻¹ and T⁻¹", Colour::Amber}, {"layer1", "Layer 1", Colour::Green},
      {"layer2", "Layer 2", Colour::Sky},     {"public", "Public key", Colour::Blue}};
  for (const lesson::Role& role : std::vector(roles)) {
    roles.push_back({role.name + kReadSuffix, "", role.colour, lesson::Shade::Solid});
  }
  return roles;
}

lesson::View flash_grid(std::string title, lesson::Area area, size_t bytes, size_t cell_bytes) {
  constexpr size_t kColumns = 32;
  lesson::View view{lesson::ViewKind::Grid, std::move(title), area};
  for (size_t cell = 0; cell * cell_bytes < bytes; ++cell) {
    view.cells.push_back({.area = {static_cast<int>(cell % kColumns), static_cast<int>(cell / kColumns)}});
    if (cell % kColumns == 0) {
      view.row_labels.push_back(fmt::format("{} KB", cell * cell_bytes / 1024));
    }
  }
  return view;
}

std::vector<std::string> regions_by_cell(const std::vector<Extent>& extents, size_t cell_bytes) {
  std::vector<std::string> regions;
  const size_t end = extents.back().start + extents.back().size;
  for (size_t start = 0; start < end; start += cell_bytes) {
    const size_t middle = (start + std::min(start + cell_bytes, end)) / 2;
    regions.push_back(std::prev(std::ranges::upper_bound(extents, middle, {}, &Extent::start))->region);
  }
  return regions;
}

std::string grouped(int64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

FlashReads::FlashReads(const avr::Image& image) : flash_(image.flash.front().bytes) {
  const auto word_at = [&](uint32_t address) { return flash_[address] | flash_[address + 1] << 8U; };
  const uint32_t end = image.address_of("__data_load_end");
  for (uint32_t address = 0; address < end; address += 2) {
    code_.push_back(avr::decode(word_at(address), word_at(address + 2)).value_or(avr::Instruction{}));
  }
}

std::optional<uint32_t> FlashReads::follow(uint32_t address, ByteView registers) {
  using enum avr::Op;
  const avr::Instruction& instruction = instruction_at(address);
  const avr::Op op = instruction.op;
  const uint32_t z = std::exchange(z_, registers[30] | registers[31] << 8U);
  if (op == Out && instruction.k == avr::kIoRampz) {
    rampz_ = registers[instruction.r];
  }
  const bool far = op == Elpm || op == ElpmInc || op == ElpmR0;
  if (!far && op != Lpm && op != LpmInc && op != LpmR0) {
    return std::nullopt;
  }
  const uint32_t read = (far ? rampz_ << 16U : 0) | z;
  rampz_ += op == ElpmInc && z_ == 0 ? 1 : 0;
  if (read >= flash_.size() || flash_[read] != registers[instruction.d]) {
    throw std::logic_error(
        fmt::format("the instruction at {:#x} did not read flash at {:#x}", address, read));
  }
  return read;
}

}  // namespace mulbench::rainbow
