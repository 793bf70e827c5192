#include "plugins/x25519/checked_batch.h"

#include <algorithm>

#include <fmt/core.h>

#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"

namespace mulbench::x25519 {
namespace {

// Primes, so that an index that is off by a warp, a block or a stride meets another input.
constexpr size_t kDistinctScalarInputs = 61;
constexpr size_t kDistinctFieldInputs = 1021;

constexpr size_t kEdgeScalarInputs = 32;
constexpr size_t kKeyAgreementInputs = 4;

Element expected_result(Operation operation, const Input& input) {
  return operation == Operation::ScalarMultiply ? expected_scalar_product(input)
                                                : expected_field_product(input);
}

}  // namespace

Operation operation_at(const Point& point) {
  return plugin::name_at(point, "operation") == "scalar-multiply" ? Operation::ScalarMultiply
                                                                  : Operation::FieldMultiply;
}

Notation notation_of(Operation operation) {
  return operation == Operation::ScalarMultiply ? Notation{"scalar", "u", to_rfc_hex, from_rfc_hex}
                                                : Notation{"a", "b", to_integer_hex, from_integer_hex};
}

void check_result(Operation operation, const Input& input, const Element& result) {
  const Element expected = expected_result(operation, input);
  if (result == expected) {
    return;
  }
  const auto [first, second, format, parse] = notation_of(operation);
  throw plugin::WrongResult(fmt::format("the result differs from OpenSSL's for {}={} {}={}", first,
                                        format(input.first), second, format(input.second)),
                            {{first, format(input.first)},
                             {second, format(input.second)},
                             {"expected", format(expected)},
                             {"result", format(result)}});
}

CheckedBatch::CheckedBatch(Implementation& implementation, Operation operation, uint64_t seed)
    : implementation_(implementation),
      operation_(operation),
      seed_(seed),
      random_(~seed),
      distinct_(operation == Operation::ScalarMultiply ? typical_scalar_inputs(kDistinctScalarInputs, seed)
                                                       : field_inputs(kDistinctFieldInputs, seed)) {
  for (const Input& input : distinct_) {
    Element& expected = expected_.emplace_back(input.first);
    for (int64_t link = 0; link < implementation.chain(); ++link) {
      expected = expected_result(operation, {expected, input.second});
    }
  }
}

BatchCost CheckedBatch::run(int64_t size) {
  const auto count = static_cast<size_t>(size);
  inputs_.reserve(count);
  while (inputs_.size() < count) {
    inputs_.push_back(distinct_[inputs_.size() % distinct_.size()]);
  }
  Element unwritten{};
  unwritten.fill(0xff);  // no reduced result looks like this
  results_.assign(count, unwritten);
  BatchCost cost = implementation_.run(std::span(inputs_).first(count), results_);
  for (size_t index = 0; index < count; ++index) {
    if (results_[index] != expected_[index % expected_.size()]) {
      if (implementation_.chain() == 1) {
        check_result(operation_, inputs_[index], results_[index]);
      }
      const std::string a = to_integer_hex(inputs_[index].first);
      const std::string b = to_integer_hex(inputs_[index].second);
      throw plugin::WrongResult(fmt::format("a chain of {} products differs from OpenSSL's for a={} b={}",
                                            implementation_.chain(), a, b),
                                {{"a", a}, {"b", b}});
    }
  }
  return cost;
}

std::vector<Element> CheckedBatch::run_checked(const std::vector<Input>& inputs) {
  std::vector<Element> results(inputs.size());
  implementation_.run_untimed(inputs, results);
  for (size_t index = 0; index < inputs.size(); ++index) {
    check_result(operation_, inputs[index], results[index]);
  }
  return results;
}

void CheckedBatch::check_before_timing() {
  if (operation_ == Operation::FieldMultiply) {
    run_checked(distinct_);
    return;
  }
  check_key_agreement();
  run_checked(scalar_inputs(kEdgeScalarInputs, seed_));
}

int64_t CheckedBatch::check_more(int64_t most) {
  constexpr int64_t kLongestBatch = 1024;
  std::vector<Input> inputs(std::min(most, kLongestBatch));
  for (Input& input : inputs) {
    input = operation_ == Operation::FieldMultiply ? carry_heavy_factors(random_)
                                                   : carry_heavy_key_and_point(random_);
  }
  return std::ssize(run_checked(inputs));
}

int64_t CheckedBatch::inputs_checked() const {
  return operation_ == Operation::FieldMultiply ? kDistinctFieldInputs
                                                : kEdgeScalarInputs + kKeyAgreementInputs;
}

int64_t usual_inputs(Operation operation) {
  return operation == Operation::FieldMultiply ? 4096 : 96;
}

void CheckedBatch::check_key_agreement() {
  const Element base_point{9};
  const Element& alice = distinct_[0].first;
  const Element& bob = distinct_[1].first;
  const std::vector<Element> public_keys = run_checked({{alice, base_point}, {bob, base_point}});
  const std::vector<Element> secrets = run_checked({{alice, public_keys[1]}, {bob, public_keys[0]}});
  if (secrets[0] != secrets[1]) {
    throw plugin::WrongResult("the two sides of a key exchange disagree",
                              {{"alice", to_rfc_hex(alice)}, {"bob", to_rfc_hex(bob)}});
  }
}

}  // namespace mulbench::x25519
