#include "plugins/x25519/inputs.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "engine/hex.h"
#include "engine/plugin/product.h"
#include "plugins/x25519/oracle.h"

namespace mulbench::x25519 {
namespace {

// 2^bits + offset, modulo 2^256.
Element near_power_of_two(int bits, int offset) {
  Element element{};
  int carry = offset;
  for (int byte = 0; byte < std::ssize(element); ++byte) {
    carry += byte == bits / 8 ? 1 << (bits % 8) : 0;
    element[byte] = static_cast<uint8_t>(carry);
    carry >>= 8;
  }
  return element;
}

// Only the generator's raw output is used, which is the same everywhere.
class Drawer {
 public:
  explicit Drawer(uint64_t seed) : random_(seed) {}

  Element draw(bool edge) {
    if (edge) {
      return edges_[random_() % edges_.size()];
    }
    Element element{};
    std::ranges::generate(element, [this] { return static_cast<uint8_t>(random_()); });
    return element;
  }

 private:
  std::mt19937_64 random_;
  std::vector<Element> edges_ = edge_elements();
};

std::vector<Input> inputs_on_curve(size_t count, uint64_t seed, bool with_edges) {
  Drawer drawer(seed);
  std::vector<Input> inputs;
  while (inputs.size() < count) {
    const Input input{drawer.draw(with_edges && inputs.size() % 4 == 3),
                      drawer.draw(with_edges && inputs.size() % 2 == 1)};
    if (is_on_curve(input.second)) {
      inputs.push_back(input);
    }
  }
  return inputs;
}

}  // namespace

std::vector<Element> edge_elements() {
  std::vector<Element> edges;
  for (const int offset : {-39, -38, -37, -20, -19, -18, -2, -1, 0, 1, 2, 9, 18, 19, 38}) {
    edges.insert(edges.end(), {near_power_of_two(255, offset), near_power_of_two(256, offset)});
  }
  for (const int bits : {26, 32, 51, 64, 128, 224, 230, 254}) {
    edges.insert(edges.end(), {near_power_of_two(bits, -1), near_power_of_two(bits, 0)});
  }
  // 2^255 + 2^(32 k) - 1. Times 1, folding its top bit sends a carry through exactly k words.
  for (size_t words = 1; words < 8; ++words) {
    Element& edge = edges.emplace_back();
    std::fill_n(edge.begin(), 4 * words, 0xff);
    edge.back() = 0x80;
  }
  return edges;
}

std::vector<Input> field_inputs(size_t count, uint64_t seed) {
  Drawer drawer(seed);
  const Element ones = near_power_of_two(256, -1);
  std::vector<Input> inputs{{ones, ones}};  // the longest carries of all
  while (inputs.size() < count) {
    inputs.push_back({drawer.draw(inputs.size() % 2 == 0), drawer.draw(inputs.size() % 4 != 1)});
  }
  inputs.resize(count);
  return inputs;
}

std::vector<Input> scalar_inputs(size_t count, uint64_t seed) {
  return inputs_on_curve(count, seed, true);
}

std::vector<Input> typical_scalar_inputs(size_t count, uint64_t seed) {
  return inputs_on_curve(count, seed, false);
}

Input carry_heavy_factors(plugin::Random& random) {
  static const std::vector<Element> edges = edge_elements();
  const plugin::Operands operands =
      plugin::Product({plugin::Operation::Multiply, sizeof(Element)}).draw(random);
  Input input{element_of(operands.a), element_of(operands.b)};
  if (random() % 8 == 0) {
    input.second = field_quotient(edges[random() % edges.size()], input.first);
  }
  return input;
}

Input carry_heavy_key_and_point(plugin::Random& random) {
  Input input;
  plugin::fill_with_carries(input.first, random);
  do {
    plugin::fill_with_carries(input.second, random);
  } while (!is_on_curve(input.second));
  return input;
}

Element element_of(std::span<const uint8_t> bytes) {
  Element element{};
  std::ranges::copy(bytes, element.begin());
  return element;
}

std::string to_rfc_hex(const Element& element) {
  return hex_of_bytes(element);
}

Element from_rfc_hex(std::string_view text) {
  const std::vector<uint8_t> bytes = bytes_from_hex(text);
  if (bytes.size() != Element{}.size()) {
    throw std::invalid_argument(fmt::format("has {} bytes, and must have 32", bytes.size()));
  }
  return element_of(bytes);
}

std::string to_integer_hex(const Element& element) {
  return hex_of_integer(element);
}

Element from_integer_hex(std::string_view text) {
  const std::vector<uint8_t> bytes = integer_from_hex(text);
  if (bytes.size() > Element{}.size()) {
    throw std::invalid_argument("does not fit in 256 bits");
  }
  return element_of(bytes);
}

}  // namespace mulbench::x25519
