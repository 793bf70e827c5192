// Our tree builder against the library's own.
#include "engine/json.h"

#include <algorithm>

#include "engine/errors.h"
#include "tests/fuzz/fuzz.h"

namespace mulbench::fuzz {
namespace {

void check(const std::string& text) {
  try {
    const Json ours = parse_untrusted(text);
    require(to_line(ours) == to_line(Json::parse(text, nullptr, false)), "both read the same");
  } catch (const Json::exception&) {
    require(!Json::accept(text), "both refuse the same");
  } catch (const InputError&) {
    require(std::ranges::count(text, '[') + std::ranges::count(text, '{') > 16, "only deep JSON is too deep");
  }
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ(mulbench::fuzz::check)
