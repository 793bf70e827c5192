// The multiprecision study, with files of the user's to give it.
#pragma once

#include "engine/code_file.h"
#include "engine/sweep/code_reader.h"
#include "plugins/multiprecision/study.h"
#include "tests/support/avr_toolchain.h"
#include "tests/support/expect_error.h"

namespace mulbench::multiprecision {

// Takes its size as an argument, and keeps a variable, a table and a second function.
inline const std::string kRowsInC = R"(
#include <avr/pgmspace.h>
#include <string.h>
static const uint8_t kOne[] PROGMEM = {1};
static volatile uint8_t step = 1;
static __attribute__((noinline)) uint8_t add_row(uint8_t *r, const uint8_t *b, uint8_t factor, uint16_t n) {
  uint16_t carry = 0;
  for (uint16_t j = 0; j < n; ++j, carry >>= 8) r[j] = carry += r[j] + (uint16_t)factor * b[j];
  return carry;
}
void loop(uint8_t *r, const uint8_t *a, const uint8_t *b, uint16_t n) {
  memset(r, 0, 2 * n);
  for (uint16_t i = 0; i < n; i += step * pgm_read_byte(kOne)) {
    if (a[i] != 0) r[i + n] = add_row(r + i, b, a[i], n);
  }
}
)";

// Montgomery's product by rows, for any odd modulus.
inline const std::string kMontgomeryInC = R"(
#include <stdint.h>
static void add_row(uint8_t *t, const uint8_t *x, uint8_t factor, int n) {
  uint16_t sum = 0;
  for (int j = 0; j < n + 2; ++j, sum >>= 8) t[j] = sum += t[j] + (j < n ? (uint16_t)x[j] * factor : 0);
}
STATIC void montgomery(uint8_t *r, const uint8_t *a, const uint8_t *b, const uint8_t *m, int n) {
  uint8_t all[2 * n + 2], *t = all, inverse = m[0], borrow = 0;
  for (int j = 0; j < 2 * n + 2; ++j) t[j] = 0;
  for (int step = 0; step < 2; ++step) inverse *= 2 - m[0] * inverse;
  for (int i = 0; i < n; ++i, ++t) {
    add_row(t, b, a[i], n);
    add_row(t, m, -t[0] * inverse, n);
  }
  for (int j = 0; j < n; ++j) {
    r[j] = t[j] - m[j] - borrow;
    borrow = (t[j] - m[j] - borrow) >> 8 & 1;
  }
  for (int j = 0; j < n; ++j) r[j] ^= (r[j] ^ t[j]) & (t[n] - borrow);
}
)";

class OwnKernel : public testing::Test {
 protected:
  static Point point(int64_t bits, const std::string& operation = "square",
                     const std::string& target = "atmega128") {
    Point point{{"target", target}, {"operation", operation}, {"strategy", "tuned"}, {"bits", bits}};
    return target == "cpu" ? overridden(point, {{"threads", 1}}) : point;
  }

  UserCode code(const std::string& name, const std::string& text, const CodeOptions& options = {}) {
    return read_user_code(description_, folder_.write(name, text), "", false, options);
  }

  // With start-up code and a main().
  UserCode linked(const std::string& name, const std::string& text, const std::string& chip) {
    test::run_tool({"avr-gcc", "-Os", "-mmcu=" + chip, folder_.write(name, text),
                    folder_.write("main.c", "int main(void) { return 0; }"), "-o", folder_ / "linked.elf"});
    return read_user_code(description_, folder_ / "linked.elf");
  }

  // The source of one of the study's kernels.
  std::string kept(const Point& at) {
    study_.open(at, {.keep_directory = folder_.path()});
    return test::read_file(folder_ / "kernel.S");
  }

  // The worst of each metric.
  std::map<std::string, double> measure(const Point& at, const std::optional<UserCode>& own = std::nullopt) {
    const auto opened = study_.open(at, {.seed = 1, .keep_directory = keep_, .code = own, .inputs = inputs_});
    std::map<std::string, double> worst;
    for (int index = 0; index < opened->input_count(); ++index) {
      for (const Reading& reading : opened->sample(index)) {
        worst[reading.metric] = std::max(worst[reading.metric], reading.value);
      }
    }
    remarks_ = opened->remarks();
    return worst;
  }

  // Plain C that multiplies, and then runs `statement`, which is on line 9.
  static std::string product_then(const std::string& statement, const std::string& head = "") {
    return "#include <stdint.h>\n" + head + R"(
void product(uint8_t *r, const uint8_t *a, const uint8_t *b, uint16_t n) {
  for (uint8_t i = 0; i < n; ++i) r[i] = 0;
  for (uint8_t i = 0; i < n; ++i) {
    uint16_t sum = 0;
    for (uint8_t j = 0; j < n; ++j, sum >>= 8) r[i + j] = sum += r[i + j] + (uint16_t)a[i] * b[j];
    r[i + n] = sum; }
)" + statement +
           "\n}\n";
  }

  int64_t inputs_ = 0;
  std::filesystem::path keep_;
  plugin::Remarks remarks_;  // of the last point measured

  const std::string example_ = test::read_file(MULBENCH_SOURCE "/examples/kernels/square.S");
  test::TemporaryDirectory folder_;
  MultiprecisionStudy study_;
  StudyDescription description_ = study_.describe();
};

}  // namespace mulbench::multiprecision
