#include "plugins/modexp/formulas.h"

namespace mulbench::modexp {
namespace {

constexpr int64_t kDelta = 2;

void add_figures(const PaperMethod& method, Point point, size_t digits, std::vector<Figure>& figures) {
  const auto add = [&](const char* metric, std::optional<double> value) {
    if (value) {
      figures.push_back({.paper = "lim",
                         .source = "formulas of section 3",
                         .point = point,
                         .metric = metric,
                         .value = *value});
    }
  };
  point["strategy"] = method.name;
  if (method.form == Form::Diminished) {
    if (digits <= kDelta) {
      return;
    }
    point["delta"] = kDelta;
  }
  add("product_multiplications", product_multiplications(method.id, digits, kDelta));
  add("product_divisions", product_divisions(method.id, digits));
  if (!point.contains("digit_bits") || point.at("digit_bits") == Value("32")) {
    for (const int64_t exponent_bits : {160, 512}) {
      point["exponent_bits"] = exponent_bits;
      add("multiplications", power_multiplications(method.id, digits, kDelta, exponent_bits));
    }
  }
}

}  // namespace

std::optional<double> product_multiplications(MethodId method, size_t digits, size_t delta) {
  const auto n = static_cast<double>(digits);
  const auto d = static_cast<double>(delta);
  switch (method) {
    case MethodId::Classical:
      return 2 * n * (n + 1);
    case MethodId::MoritaYang:
      return n * (n + 1);
    case MethodId::Montgomery:
      return 2 * n * n + n;
    case MethodId::MontgomeryCm:
      return 3 * n * n + 3 * n;
    case MethodId::Dr:
      return 2 * n * n - d * n;
    case MethodId::DrCm:
      return 3 * n * n - d * n + 3 * n;
    default:
      return std::nullopt;
  }
}

std::optional<double> product_divisions(MethodId method, size_t digits) {
  if (method != MethodId::Classical && method != MethodId::MoritaYang) {
    return std::nullopt;
  }
  return static_cast<double>(method == MethodId::Classical ? digits : 2 * digits);
}

std::optional<double> power_multiplications(MethodId method, size_t digits, size_t delta,
                                            size_t exponent_bits) {
  const auto n = static_cast<double>(digits);
  const auto d = static_cast<double>(delta);
  const auto k = static_cast<double>(exponent_bits);
  switch (method) {
    case MethodId::Montgomery:
      return 1.5 * k * (2 * n * n + n);
    case MethodId::MontgomeryCm:
      return 0.5 * k * (5 * n * n + 4 * n);
    case MethodId::DrCm:
      return 0.5 * k * (3 * n * n - d * n + 3 * n) + 0.5 * k * (2 * n * n - d * n + n);
    default:
      return std::nullopt;
  }
}

std::vector<Figure> formula_figures() {
  std::vector<Figure> figures;
  for (const PaperMethod& method : paper_methods()) {
    for (int64_t bits = 128; bits <= static_cast<int64_t>(kMaxBits); bits *= 2) {
      for (const int64_t digit_bits : {8, 16, 32, 64}) {
        add_figures(method, {{"target", "cpu"}, {"bits", bits}, {"digit_bits", std::to_string(digit_bits)}},
                    bits / digit_bits, figures);
      }
      if (bits <= 512) {
        add_figures(method, {{"target", "atmega128"}, {"bits", bits}}, bits / 8, figures);
      }
    }
  }
  return figures;
}

}  // namespace mulbench::modexp
