// Inputs that provoke carries, and the search for a simpler one that still fails.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace mulbench::plugin {

using Bytes = std::vector<uint8_t>;  // an integer, lowest byte first
// Only its raw output is used: the standard distributions differ between libraries.
using Random = std::mt19937_64;

struct Operands {
  Bytes a;
  Bytes b = {};        // empty for a square
  Bytes modulus = {};  // empty unless there is one

  // "a=1f b=2"
  [[nodiscard]] std::string to_string() const;
  bool operator==(const Operands&) const = default;
};

void fill_uniformly(std::span<uint8_t> integer, Random& random);
// Uniform, or with runs of 00 and ff, extreme bytes and words, or halves that are equal or nearly so.
void fill_with_carries(std::span<uint8_t> integer, Random& random);
Bytes carry_heavy_integer(size_t bytes, Random& random);
// Makes a small change, to look for carries near those that an input has.
void mutate(std::span<uint8_t> integer, Random& random);

// What a routine must compute, and on what.
class Arithmetic {
 public:
  virtual ~Arithmetic() = default;
  [[nodiscard]] virtual size_t result_bytes() const = 0;
  virtual Operands draw(Random& random) = 0;
  // Brings operands whose bytes were changed back within the routine's limits.
  virtual void make_valid(Operands& /*operands*/) {}
  [[nodiscard]] virtual std::string oracle() const { return "OpenSSL"; }
  // From the oracle.
  virtual Bytes expected(const Operands& operands) = 0;
  virtual bool accepts(const Operands& operands, const Bytes& result) { return result == expected(operands); }

  // Throws WrongResult, with the input and the first byte that differs.
  void check(const Operands& operands, const Bytes& result);
};

// Operands that still fail, with as many bytes of 00, and then of ff, as `tries` calls of `fails` can find.
Operands shrunk(Operands operands, Arithmetic& arithmetic, const std::function<bool(const Operands&)>& fails,
                int64_t tries);

}  // namespace mulbench::plugin
