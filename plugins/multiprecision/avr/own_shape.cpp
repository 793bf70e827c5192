#include "plugins/multiprecision/avr/own_shape.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/avr/watched_runner.h"
#include "plugins/multiprecision/oracle.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {
namespace {

using avr::kernels::Operation;

Value name_of(Operation operation) {
  return operation == Operation::Square ? "square" : "multiply";
}

// Tries the code on one chip, at whichever shapes its source does not turn down with #error.
class Inspection {
 public:
  Inspection(const UserCode& code, const avr::Chip& chip) : code_(code), chip_(chip) {}

  std::unique_ptr<avr::UserProgram> build(Shape shape) {
    try {
      return std::make_unique<avr::UserProgram>(code_, chip_, macros_for(shape));
    } catch (const avr::Declined& declined) {
      refusal_ = refusal_.empty() ? declined.what() : refusal_;
      return nullptr;
    }
  }

  // The first size that builds, and with `all` the others too.
  std::vector<Value> sizes_that_build(Operation operation, const std::vector<Value>& sizes, bool all) {
    std::vector<Value> built;
    for (const Value& bits : sizes) {
      if ((all || built.empty()) && build({operation, static_cast<int>(std::get<int64_t>(bits) / 8)})) {
        built.push_back(bits);
      }
    }
    return built;
  }

  // A kernel for one size writes as much whatever size it is told.
  void add_limits(Shape shape, Condition& limits) {
    const std::unique_ptr<avr::UserProgram> program = build(shape);
    const avr::Chip* own_chip = program->came_linked() ? program->functions().chip : nullptr;
    if (own_chip != nullptr) {
      limits["target"] = {std::string(own_chip->name)};
    }
    const avr::Chip& chip = own_chip != nullptr ? *own_chip : chip_;
    const std::optional<Behaviour> seen = observe(*program, chip, shape.bytes);
    if (!seen) {
      return;
    }
    if (!seen->shape.is_square()) {
      limits["operation"] = {"multiply"};
    }
    const int other_bytes = shape.bytes == 8 ? 16 : 8;
    const std::unique_ptr<avr::UserProgram> other = build({shape.operation, other_bytes});
    const std::optional<Behaviour> again = other ? observe(*other, chip, other_bytes) : std::nullopt;
    if (!again || again->shape.bytes != seen->shape.bytes) {
      return;
    }
    if (const int64_t bits = 8 * seen->shape.bytes; bits % kBitStep == 0) {
      limits["bits"] = {bits};
    } else if (seen->right) {
      throw avr::Fault(fmt::format("{} is for {} bits, and the study's sizes are multiples of {}",
                                   code_.file_name, bits, kBitStep));
    }
  }

  [[nodiscard]] const std::string& refusal() const { return refusal_; }

 private:
  const UserCode& code_;
  const avr::Chip& chip_;
  std::string refusal_;
};

}  // namespace

Shape shape_at(const Point& point) {
  return {plugin::name_at(point, "operation") == "square" ? Operation::Square : Operation::Multiply,
          static_cast<int>(plugin::integer_at(point, "bits") / 8)};
}

std::vector<std::string> macros_for(Shape shape) {
  return {fmt::format("MULBENCH_BITS={}", 8 * shape.bytes), fmt::format("MULBENCH_BYTES={}", shape.bytes),
          fmt::format("MULBENCH_SQUARE={:d}", shape.is_square())};
}

std::optional<Behaviour> observe(const avr::UserProgram& program, const avr::Chip& chip, int bytes) {
  Operands operands = test_operands(kMaxBits / 8, 0).back();  // random ones
  avr::WatchedCall call;
  std::optional<avr::WatchedRunner> runner;
  try {
    call =
        runner.emplace(chip, program.image(), program.entry().address, 0).run(operands.a, operands.b, bytes);
  } catch (const avr::Fault&) {
    // The point itself will report it. One that only broke the calling convention has still shown its size.
    if (runner && runner->last_call().ended_in_ret) {
      call = runner->last_call();
    }
  }
  if (call.result_extent == 0) {
    return std::nullopt;
  }
  const Shape shape{call.read_b ? Operation::Multiply : Operation::Square,
                    static_cast<int>(call.result_extent + 1) / 2};
  operands.a.resize(shape.bytes);
  operands.b.resize(shape.bytes);
  call.result.resize(2 * operands.a.size());
  return Behaviour{shape, call.result == expected_product(operands.a, call.read_b ? operands.b : operands.a)};
}

Condition made_for(const UserCode& code, const Point& point, const std::vector<Value>& default_bits) {
  Inspection inspection(code, avr::chip_named(plugin::name_at(point, "target")));
  std::vector<Value> usual = default_bits;
  if (point.contains("bits")) {
    usual.insert(usual.begin(), point.at("bits"));
  }
  std::vector<Value> every;
  for (int64_t bits = kBitStep; bits <= kMaxBits; bits += kBitStep) {
    every.emplace_back(bits);
  }
  const bool square = plugin::name_at(point, "operation") == "square";
  const Operation asked = square ? Operation::Square : Operation::Multiply;
  for (const Operation operation : {asked, square ? Operation::Multiply : Operation::Square}) {
    Condition limits;
    std::vector<Value> sizes = inspection.sizes_that_build(operation, usual, false);
    if (sizes.empty()) {
      sizes = limits["bits"] = inspection.sizes_that_build(operation, every, true);
    }
    if (sizes.empty()) {
      continue;
    }
    if (operation != asked) {
      limits["operation"] = {name_of(operation)};
    }
    inspection.add_limits({operation, static_cast<int>(std::get<int64_t>(sizes.front()) / 8)}, limits);
    return limits;
  }
  throw avr::Fault(fmt::format("{} does not build for any size:\n{}", code.file_name, inspection.refusal()));
}

}  // namespace mulbench::multiprecision
