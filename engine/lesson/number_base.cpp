#include "engine/lesson/number_base.h"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include <openssl/bn.h>

#include "engine/errors.h"
#include "engine/hex.h"
#include "engine/suggest.h"

namespace mulbench::lesson {

std::string_view name_of(Base base) {
  constexpr std::array kNames{"", "hex", "decimal", "hex bytes"};
  return kNames.at(static_cast<size_t>(base));
}

Base base_named(std::string_view name) {
  if (name != "hex" && name != "decimal") {
    throw UsageError(unknown_name("base", name, {"decimal", "hex"}));
  }
  return name == "hex" ? Base::Hex : Base::Decimal;
}

std::string converted(std::string_view number, Base from, Base to) {
  const std::unique_ptr<BIGNUM, decltype(&BN_free)> value(BN_new(), BN_free);
  BIGNUM* place = value.get();
  if (from == Base::Hex || number.starts_with("0x") || number.starts_with("0X")) {
    const std::vector<uint8_t> integer = integer_from_hex(number);
    BN_lebin2bn(integer.data(), static_cast<int>(integer.size()), place);
  } else if (number.empty() || number.find_first_not_of("0123456789") != std::string_view::npos) {
    throw std::invalid_argument("is not an unsigned integer in decimal");
  } else {
    BN_dec2bn(&place, std::string(number).c_str());
  }
  if (to == Base::Hex) {
    std::vector<uint8_t> integer(BN_num_bytes(place));
    BN_bn2lebinpad(place, integer.data(), static_cast<int>(integer.size()));
    return hex_of_integer(integer);
  }
  const auto release = [](char* text) { OPENSSL_free(text); };
  return std::unique_ptr<char, decltype(release)>(BN_bn2dec(place), release).get();
}

}  // namespace mulbench::lesson
