// Axis expressions, against axes of names, of hex numbers, and of integers up to the ends of 64 bits.
#include "engine/errors.h"
#include "engine/sweep/sweep.h"
#include "tests/fuzz/fuzz.h"

namespace mulbench::fuzz {
namespace {

void check(const Axis& axis, const std::string& text) {
  std::vector<Value> values;
  try {
    values = parse_values(axis, text);
  } catch (const UsageError&) {
    return;
  } catch (const InputError&) {
    return;
  }
  require(!values.empty() && values.size() <= kMaxPoints, "there are values, and not too many");
  require(std::set(values.begin(), values.end()).size() == values.size(), "repeats are dropped");
  for (const Value& value : values) {
    require(axis.accepts(value), "each value is valid");
  }
  require(parse_values(axis, format_values(values)) == values, "the values read back as they are written");
}

void check_all(const std::string& text) {
  check({.name = "modulus", .choices = {{"p256"}, {"p-521"}}, .hex_bits = {8, 64}}, text);
  check({.name = "bits", .range = IntegerRange{32, 1024, 32}}, text);
  check({.name = "offset", .range = IntegerRange{-50, 100, 3}}, text);
  check({.name = "wide", .range = IntegerRange{INT64_MIN, INT64_MAX, int64_t{1} << 60}}, text);
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ(mulbench::fuzz::check_all)
