#include "engine/import/units.h"

#include <map>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/import/cell_text.h"
#include "engine/support/float_from_chars.h"

namespace mulbench {
namespace {

struct Unit {
  std::string base;
  double size = 1;
};

// By folded singular name. Letter case is not trusted, so "mhz" is mega and "MS" is milli.
const std::map<std::string, Unit>& known_units() {
  static const std::map<std::string, Unit> units = [] {
    std::map<std::string, Unit> all;
    const auto add = [&](const Unit& unit, std::initializer_list<const char*> names) {
      for (const char* name : names) {
        all[name] = unit;
      }
    };
    add({"s", 60}, {"min", "minute"});
    add({"s"}, {"s", "sec", "second", "s/op"});
    add({"s", 1e-3}, {"ms", "msec", "millisecond", "ms/op"});
    add({"s", 1e-6}, {"us", "µs", "μs", "usec", "µsec", "μsec", "microsecond", "us/op", "µs/op"});
    add({"s", 1e-9}, {"ns", "nsec", "nanosecond", "ns/op"});
    add({"s", 1e-12}, {"ps", "picosecond"});
    for (const auto& [prefix, size] :
         {std::pair<std::string, double>{"", 1}, {"k", 1e3}, {"m", 1e6}, {"g", 1e9}}) {
      for (const char* rate : {"hz", "/s", "op/s", "ops/s", "op/sec", "ops/sec", "operations/s"}) {
        all[prefix + rate] = {"1/s", size};
      }
      for (const char* count : {"cycle", "cc", "clk", "clock", "clock_cycle"}) {
        all[prefix + count] = {"cycle", size};
      }
    }
    add({"1/s"}, {"1/s", "per_second"});
    add({"byte"}, {"byte"});
    add({"byte", 0.125}, {"bit"});
    add({"byte", 0x1p10}, {"kib"});
    add({"byte", 0x1p20}, {"mib"});
    add({"%"}, {"%", "percent"});
    return all;
  }();
  return units;
}

Unit unit_named(const std::string& written) {
  if (written == "B" || written == "kB") {
    return {"byte", written == "B" ? 1.0 : 1e3};
  }
  const std::string name = folded(written);
  const std::string singular = name.ends_with('s') ? name.substr(0, name.size() - 1) : name;
  if (singular == "kb" || singular == "kbyte" || singular == "mb") {
    throw InputError(fmt::format(
        "the unit '{}' has more than one meaning. Write kB for 1000 bytes, KiB for 1024, or MiB", written));
  }
  for (const std::string& spelling : {name, singular}) {
    if (const auto found = known_units().find(spelling); found != known_units().end()) {
      return found->second;
    }
  }
  return {singular};
}

}  // namespace

double unit_factor(const std::string& from, const Metric& metric) {
  const std::string& to = metric.unit;
  if (from == to) {
    return 1;
  }
  const Unit given = unit_named(from);
  const Unit wanted = unit_named(to);
  if (given.base != wanted.base) {
    throw InputError(to.empty()
                         ? fmt::format("{} has no unit, so it cannot be in '{:.40}'", metric.name, from)
                         : fmt::format("the unit of {} is {}, and '{:.40}' cannot be converted to that",
                                       metric.name, to, from));
  }
  return given.size / wanted.size;
}

bool is_unit(const std::string& text) {
  const std::string name = folded(text);
  return known_units().contains(name) ||
         (name.ends_with('s') && known_units().contains(name.substr(0, name.size() - 1))) || text == "kB" ||
         text == "KB" || text == "MB";
}

Quantity quantity_of(const Metric& metric) {
  const auto known = known_units().find(folded(metric.unit));
  if (known != known_units().end() && known->second.base.ends_with('s')) {
    return Quantity::Time;
  }
  // A count's unit names what is counted: cycles, bytes, LUTs.
  return metric.unit.ends_with('s') && metric.unit != "times" && metric.unit.find('/') == std::string::npos
             ? Quantity::Count
             : Quantity::Other;
}

double rescaled(double value, double factor) {
  if (factor == 1) {
    return value;
  }
  double product = value * factor;
  const std::string digits = fmt::format("{:.15g}", product);
  float_from_chars(digits.data(), digits.data() + digits.size(), product);
  return product;
}

}  // namespace mulbench
