#include "plugins/x25519/gpu/variant.h"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/plugin/study.h"
#include "plugins/x25519/gpu/kernels/teams.h"

namespace mulbench::x25519 {
namespace {

// An axis that changes the code, with the value that is not its default.
struct Switch {
  const char* axis;
  const char* value;
  std::string_view only_strategy = {};
};

constexpr std::array<Switch, 7> kSwitches{{{"layout", "strided"},
                                           {"unroll", "off", "serial"},
                                           {"unroll", "compiler", "serial"},
                                           {"inline", "off", "serial"},
                                           {"inline", "compiler", "serial"},
                                           {"swap", "branching", "serial"},
                                           {"padding", "off", "ten-lane"}}};

std::string macro_for(std::string_view axis, std::string_view value) {
  std::string macro = fmt::format("{}_{}", axis, value);
  std::ranges::transform(macro, macro.begin(),
                         [](unsigned char c) { return c == '-' ? '_' : std::toupper(c); });
  return macro;
}

}  // namespace

Variant::Variant(const Point& point)
    : kernel(includes(point, {{"operation", "field-multiply"}}) ? "field_multiply" : "scalar_multiply") {
  const std::string& strategy = plugin::name_at(point, "strategy");
  macros.push_back(macro_for("strategy", strategy));
  for (const auto& [axis, value, only_strategy] : kSwitches) {
    if (includes(point, {{axis, value}}) && (only_strategy.empty() || only_strategy == strategy)) {
      macros.push_back(macro_for(axis, value));
    }
  }

  if (strategy == "ten-lane") {
    lanes = 10;
    workspace_bytes = sizeof(uint32_t) * (TEN_LANE_WORDS + (has("PADDING_OFF") ? 0 : TEN_LANE_PADDING));
  } else if (strategy == "four-lane") {
    lanes = 4;
    workspace_bytes = sizeof(uint32_t) * FOUR_LANE_WORDS;
  } else if (strategy == "dynamic") {
    if (!is_ladder() || includes(point, {{"target", "opencl"}})) {
      throw plugin::Skip(
          "dynamic launches a ladder's steps from a CUDA device; use target=cuda and "
          "operation=scalar-multiply");
    }
    macros.emplace_back("LAUNCHES");
    lanes = 4;
    scratch_bytes = sizeof(uint32_t) * FOUR_LANE_WORDS;
  } else if (strategy != "serial" && strategy != "tuned") {
    throw plugin::Skip(fmt::format(
        "{} has no GPU kernel; use target=cpu, or serial, ten-lane, four-lane, dynamic or tuned", strategy));
  }
}

bool Variant::has(std::string_view macro) const {
  return std::ranges::find(macros, macro) != macros.end();
}

std::string Variant::definitions() const {
  return fmt::format("-D{}", fmt::join(macros, " -D"));
}

std::optional<gpu::CudaImage> Variant::cuda_image() const {
  const std::string wanted = fmt::format("{}", fmt::join(macros, " "));
  for (const gpu::CudaImage& image : cuda_images()) {
    if (image.macros == wanted) {
      return image;
    }
  }
  return std::nullopt;
}

}  // namespace mulbench::x25519
