#include "plugins/rainbow/lesson/toy.h"

#include <fmt/core.h>

#include "engine/plugin/study.h"
#include "plugins/rainbow/oracle/hash.h"

namespace mulbench::rainbow {
namespace {

constexpr size_t kVinegar = 2;
constexpr size_t kLongestText = 200;

Bytes bytes_of_text(const std::string& text) {
  if (text.size() > kLongestText) {
    throw std::invalid_argument(fmt::format("is longer than {} bytes", kLongestText));
  }
  return {text.begin(), text.end()};
}

Parameters toy_parameters(const Point& point) {
  const auto oil = static_cast<size_t>(plugin::integer_at(point, "oil"));
  return {kVinegar, oil, oil};
}

}  // namespace

Toy::Toy(const lesson::Request& request)
    : parameters(toy_parameters(request.point)),
      message(request.operand("message", bytes_of_text)),
      keys(parameters, sha256({request.operand("key", bytes_of_text)})),
      signing(sign(keys.secret, message)) {
  check_signature(keys, {message, signing.signature, true});
}

std::string hex_of_byte(uint8_t byte) {
  return fmt::format("{:02x}", byte);
}

std::string monomial_name(char first, char second) {
  return first == second ? fmt::format("{}²", first) : std::string{first, second};
}

}  // namespace mulbench::rainbow
