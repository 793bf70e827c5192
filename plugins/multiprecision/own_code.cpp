#include "plugins/multiprecision/inputs.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

Condition made_for(plugin::CodeProbe& probe, const Point& point, const std::vector<Value>& default_bits) {
  std::vector<int> usual;
  if (point.contains("bits") && shape_at(point).bytes <= kMaxAvrBits / 8) {
    usual.push_back(shape_at(point).bytes);
  }
  for (const Value& bits : default_bits) {
    usual.push_back(static_cast<int>(std::get<int64_t>(bits) / 8));
  }
  const plugin::Limits limits = probe.limits(operation_at(point), usual);
  Condition condition;
  if (limits.operation) {
    condition["operation"] = {name_of(*limits.operation)};
  }
  if (!limits.modulus.empty()) {
    condition[kModulusAxis] = {limits.modulus};
  }
  for (const int bytes : limits.sizes) {
    condition["bits"].emplace_back(8 * bytes);
  }
  return condition;
}

}  // namespace mulbench::multiprecision
