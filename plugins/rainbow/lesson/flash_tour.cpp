// The image that the study builds for the paper's parameters, piece by piece.
#include <utility>

#include <fmt/core.h>

#include "engine/plugin/study.h"
#include "plugins/rainbow/avr/chip_machine.h"
#include "plugins/rainbow/avr/flash.h"
#include "plugins/rainbow/lesson/flash_map.h"
#include "plugins/rainbow/lesson/lesson.h"

namespace mulbench::rainbow {
namespace {

constexpr size_t kCellBytes = 1024;

struct Region {
  const char* name;
  const char* title;
  const char* caption;  // with a place for its bytes
};

constexpr std::array kRegions{
    Region{"program", "The program",
           "The code, its small tables and an index take {} bytes. No array may pass 32 KB, so all else is "
           "cut into "
           "pieces that the index finds."},
    Region{"tables", "The product tables",
           "All 256 × 256 products take {} bytes, a quarter of the chip, in nine pieces."},
    Region{"maps", "The two disguises",
           "S⁻¹ and T⁻¹ are matrices with an offset. With the key for the vinegar they take {} bytes."},
    Region{"layer1", "Layer 1",
           "24 equations in 40 vinegar and 24 oil variables take {} bytes. The gap where oil would meet oil "
           "takes none."},
    Region{"layer2", "Layer 2",
           "Again 24 equations, but with 64 known variables. Terms grow with the square of that: {} bytes."},
    Region{"public", "The public key",
           "48 equations in 88 variables, with 4,005 terms each and no gaps, take {} bytes."}};

avr::Image real_image(const Variant& variant) {
  // Where a piece lies does not depend on the seed.
  const SecretKey key = secret_key_from(variant.parameters, Bytes(kSeedBytes));
  return image_with(program_for(variant), variant.signs ? signing_pieces(variant, key)
                                                        : verifying_pieces(variant, public_key_of(key)));
}

std::string verdict_on(int64_t bytes) {
  const auto& smaller = kCapacities[kCapacities.size() - 2];
  const auto capacity = static_cast<int64_t>(kChipFlash);
  return fmt::format("The image takes {} of the chip's {} bytes and leaves {}. The {} has {}, which is {}.",
                     grouped(bytes), grouped(capacity), grouped(capacity - bytes), smaller.chip,
                     grouped(smaller.flash), std::cmp_greater(bytes, smaller.flash) ? "too few" : "enough");
}

}  // namespace

lesson::Trace trace_flash_tour(const lesson::Request& request) {
  const Variant variant = variant_at(
      overridden(request.point,
                 {{kStrategyAxis, request.variant}, {"parameters", "ic"}, {"layout", kLayoutNames.back()}}));
  const std::vector<Extent> extents = extents_of(variant, real_image(variant));
  const std::vector<std::string> cells = regions_by_cell(extents, kCellBytes);

  lesson::Recorder board(region_roles());
  const int map = board.add_view(
      flash_grid("The chip's flash: each cell is 1 KB", {0, 0, 12, 7}, kChipFlash, kCellBytes));
  const int index =
      board.add_view({lesson::ViewKind::Listing, "Address and bytes of each piece", {0, 7, 12, 5}});
  const int bytes = board.add_counter({"Bytes of flash", "flash", Origin::Static});
  board.key_step(
      "The empty flash",
      "The ATxmega256A3BU has 264 KB of flash and only 16 KB of RAM, so the key must stay in flash.");

  for (const Region& region : kRegions) {
    const int64_t before = board.total(bytes);
    for (const Extent& extent : extents) {
      if (extent.region != region.name) {
        continue;
      }
      board.append(index, {extent.name,
                           {fmt::format("{:05x} {:>6}", extent.start, grouped(extent.size)), region.name}});
      for (size_t cell = extent.start / kCellBytes; cell * kCellBytes < extent.start + extent.size; ++cell) {
        if (cells.at(cell) == region.name) {
          board.set_role({map, static_cast<int>(cell)}, region.name);
        }
        board.focus({map, static_cast<int>(cell)});
      }
      board.count(bytes, extent.size);
      board.step(fmt::format("{}: {}, {} bytes from the address {:05x}.", region.title, extent.name,
                             grouped(extent.size), extent.start));
    }
    if (board.total(bytes) > before) {
      board.key_step(region.title,
                     fmt::format(fmt::runtime(region.caption), grouped(board.total(bytes) - before)));
    } else if (region.name == std::string_view("tables")) {
      board.key_step(region.title,
                     variant.strategy == Strategy::Subfield
                         ? "This strategy has no table. It pays in code and in time."
                         : "This strategy's logarithms are so few that they are part of the program.");
    }
  }
  board.key_step("What is left", verdict_on(board.total(bytes)));
  return board.finish({}, {}, {});
}

}  // namespace mulbench::rainbow
