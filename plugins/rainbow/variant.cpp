#include "plugins/rainbow/variant.h"

#include <algorithm>

#include "engine/plugin/study.h"

namespace mulbench::rainbow {
namespace {

template <typename Enumeration>
Enumeration choice_at(const Point& point, const char* axis, std::span<const char* const> names) {
  return static_cast<Enumeration>(std::find(names.begin(), names.end(), plugin::name_at(point, axis)) -
                                  names.begin());
}

}  // namespace

Variant variant_at(const Point& point) {
  Variant variant{plugin::name_at(point, "operation") == "sign",
                  choice_at<Strategy>(point, kStrategyAxis, kStrategyNames),
                  plugin::name_at(point, "parameters") == "ic" ? kIc : kSmall};
  if (!variant.signs && variant.strategy != Strategy::Tuned) {
    variant.layout = choice_at<kernels::Layout>(point, "layout", kLayoutNames);
  }
  return variant;
}

}  // namespace mulbench::rainbow
