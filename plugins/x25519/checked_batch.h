// Runs an implementation, and lets no time through whose results the oracle has not accepted.
#pragma once

#include "engine/plugin/operands.h"
#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

enum class Operation : uint8_t { ScalarMultiply, FieldMultiply };

Operation operation_at(const Point& point);

// An operation's fields in `eval`, and their text form.
struct Notation {
  const char* first;
  const char* second;
  std::string (*format)(const Element&);
  Element (*parse)(std::string_view);
};
Notation notation_of(Operation operation);

// Throws plugin::WrongResult, with the input, unless the oracle gives the same result.
void check_result(Operation operation, const Input& input, const Element& result);

class CheckedBatch {
 public:
  CheckedBatch(Implementation& implementation, Operation operation, uint64_t seed);

  // Runs `size` operations and compares every result. Throws plugin::WrongResult.
  BatchCost run(int64_t size);

  // Edge cases, which a small batch would miss, and a key exchange. Throws plugin::WrongResult.
  void check_before_timing();
  // By that. A timed batch's are checked too, and are not counted.
  [[nodiscard]] int64_t inputs_checked() const;
  // Up to `most` new inputs full of carries. Returns how many there were. Throws plugin::WrongResult.
  int64_t check_more(int64_t most);

 private:
  std::vector<Element> run_checked(const std::vector<Input>& inputs);
  // The thesis's check: two public keys, then the shared secret from each side.
  void check_key_agreement();

  Implementation& implementation_;
  Operation operation_;
  uint64_t seed_;
  plugin::Random random_;
  std::vector<Input> distinct_;  // a batch repeats these, since the oracle is slower than a GPU by far
  std::vector<Element> expected_;
  std::vector<Input> inputs_;
  std::vector<Element> results_;
};

// How many a point checks unless the user says otherwise.
int64_t usual_inputs(Operation operation);

inline constexpr int64_t kMaxBatch = 1 << 24;  // 1.5 GB of inputs and results

}  // namespace mulbench::x25519
