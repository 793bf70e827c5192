// A point, as plain values.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/point.h"
#include "engine/user_code.h"
#include "plugins/modexp/problem.h"

namespace mulbench::modexp {

inline constexpr const char* kChip = "atmega128";

enum class MethodId : uint8_t { Classical, MoritaYang, Montgomery, MontgomeryCm, Dr, DrCm, Barrett };

// One of the methods that run from the same source on every target.
struct PaperMethod {
  MethodId id;
  const char* name;
  Form form;
  const char* summary;
};

std::span<const PaperMethod> paper_methods();

// A value that the point lacks is the usual one on its target.
struct Settings {
  std::string strategy;
  bool on_avr = false;
  size_t bits = 512;
  size_t exponent_bits = 512;
  size_t digit_bits = 32;
  size_t delta = 2;
  std::string shape = "paper";
  std::string code_path = "best";
  size_t threads = 1;
  std::string multiplier = "tuned";
  std::optional<UserCode> code = std::nullopt;  // if the multiplier or the strategy is the user's
  bool horner = false;                          // the `form` of dr and dr-cm

  // Null for `tuned` and the peers.
  [[nodiscard]] const PaperMethod* method() const;
  // Of a paper's method.
  [[nodiscard]] Layout layout() const;
};

Settings settings_at(const Point& point, const std::optional<UserCode>& code = std::nullopt);

}  // namespace mulbench::modexp
