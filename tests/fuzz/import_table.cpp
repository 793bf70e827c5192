// Tables, with their encodings, numbers and units. The length picks the options, so that any file is a seed.
#include <array>

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/properties.h"

namespace mulbench::fuzz {
namespace {

void check(const std::string& bytes) {
  constexpr std::array kDecimals{"", "", "", "point", "comma"};
  constexpr std::array kEncodings{"UTF-8", "UTF-8", "windows-1252", "cp949"};
  check_import(
      bytes, {{}, kDecimals[bytes.size() % kDecimals.size()], kEncodings[bytes.size() % kEncodings.size()]});
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ(mulbench::fuzz::check)
