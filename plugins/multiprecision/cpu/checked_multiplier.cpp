#include "plugins/multiprecision/cpu/checked_multiplier.h"

#include <fmt/core.h>

#include "engine/cpu/code_path.h"
#include "mulbench_timed_build.h"

namespace mulbench::multiprecision {

namespace {

// For the `openssl` strategy. The tests hold this code to OpenSSL and to outside vectors.
class PlainOracle : public plugin::Product {
 public:
  PlainOracle(Shape shape, const Bytes& modulus)
      : Product(shape, modulus),
        name_(shape.has_modulus() ? "sos" : "ntt"),
        multiplier_(plain_multiplier(name_, shape)) {}

  [[nodiscard]] std::string oracle() const override { return name_; }
  Bytes expected(const Operands& operands) override { return multiplier_->result_for(operands); }
  bool accepts(const Operands& operands, const Bytes& result) override {
    return result == expected(operands);
  }

 private:
  std::string name_;
  std::unique_ptr<Multiplier> multiplier_;
};

}  // namespace

CheckedMultiplier::CheckedMultiplier(Point point, const std::optional<UserCode>& code, size_t crew_size)
    : point_(std::move(point)), shape_(shape_at(point_)) {
  const Bytes modulus = modulus_at(point_);
  if (code) {
    probe_.emplace(*code, modulus);
  }
  if (crew_size > 1) {
    crew_.emplace(crew_size);
  }
  multiplier_ = make();
  oracle_ = plugin::name_at(point_, kStrategyAxis) == "openssl"
                ? std::make_unique<PlainOracle>(shape_, modulus)
                : std::make_unique<plugin::Product>(shape_, modulus);
}

std::unique_ptr<Multiplier> CheckedMultiplier::make() {
  const std::string& strategy = plugin::name_at(point_, kStrategyAxis);
  if (probe_) {
    return probe_->multiplier_for(shape_);
  }
  if (strategy == "tuned") {
    return tuned_multiplier(plugin::name_at(point_, cpu::kCodePathAxis), shape_, crew_ ? crew_->size() : 1);
  }
  if (strategy == "gmp") {
    return gmp_multiplier(shape_);
  }
  return strategy == "openssl" ? openssl_multiplier(shape_) : plain_multiplier(strategy, shape_);
}

Bytes CheckedMultiplier::result_for(const Operands& operands) {
  if (!crew_) {
    return multiplier_->result_for(operands);
  }
  cpu::Crew::Barrier barrier;
  multiplier_->load(operands);
  crew_->run(crew_->size(), 1,
             [&](cpu::Share member) { multiplier_->run(1, {member.begin, crew_->size(), barrier}); });
  return multiplier_->take_result();
}

Bytes CheckedMultiplier::evaluate(const Operands& operands) {
  const auto advice = [this] { return probe_ ? probe_->advice_at(shape_) : ""; };
  try {
    Bytes result = result_for(operands);
    oracle_->check(operands, result);
    return result;
  } catch (const plugin::WrongResult& wrong) {
    throw plugin::WrongResult(wrong.what() + advice(), wrong.evidence);
  } catch (const cpu::HostFault& fault) {
    throw cpu::HostFault(fmt::format("{}, for {}{}", fault.what(), operands.to_string(), advice()));
  }
}

Status CheckedMultiplier::outcome_of(const Operands& operands) {
  try {
    return oracle_->accepts(operands, result_for(operands)) ? Status::Ok : Status::Wrong;
  } catch (const cpu::HostFault&) {
    return Status::Failed;
  }
}

void CheckedMultiplier::check(const Operands& operands) {
  Status failure = Status::Ok;
  const double seconds = cpu::time_of([&] { failure = outcome_of(operands); }).seconds;
  if (failure == Status::Ok) {
    return;
  }
  evaluate(plugin::shrunk(
      operands, *oracle_, [&](const Operands& input) { return outcome_of(input) == failure; },
      static_cast<int64_t>(0.5 / std::max(seconds, 1e-5))));
  evaluate(operands);
  throw plugin::WrongResult(fmt::format("it failed once for {}, and not when tried again. It may use memory "
                                        "or a register that it has not set",
                                        operands.to_string()),
                            {});
}

Facts CheckedMultiplier::facts() const {
  Facts facts = multiplier_->facts;
  facts["oracle"] = oracle_->oracle() == "OpenSSL" ? openssl::version() : "the strategy " + oracle_->oracle();
  return plugin::with_timed_build(facts, MULBENCH_TIMED_BUILD);
}

void CheckedMultiplier::keep(const std::filesystem::path& directory) {
  if (probe_) {
    probe_->function_for(shape_).keep(directory);
  }
}

}  // namespace mulbench::multiprecision
