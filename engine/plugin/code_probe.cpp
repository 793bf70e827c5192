#include "engine/plugin/code_probe.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "engine/plugin/code_build.h"
#include "engine/plugin/moduli.h"

namespace mulbench::plugin {
namespace {

constexpr int kOtherCount = 4;  // bytes more or fewer, to see whether a count matters

// The result comes first or last, and a count may stand anywhere.
std::vector<Signature> likely_signatures(Shape shape) {
  using enum Argument;
  std::vector<std::vector<Argument>> lists{{Result, A, B}, {A, B, Result}};
  if (shape.is_square()) {
    lists.insert(lists.begin(), {{Result, A}, {A, Result}});
  } else if (shape.has_modulus()) {
    lists = {{Result, A, B, Modulus}, {Result, A, B, Modulus, Inverse}, {A, B, Modulus, Result}};
  }
  std::vector<Signature> all;
  for (const std::vector<Argument>& list : lists) {
    if (list.front() != Result || list.back() == Inverse) {
      all.push_back({list});
    }
    for (const auto& [count, word_bytes] : {std::pair<Argument, size_t>{ByteCount, 1},
                                            {BitCount, 1},
                                            {WordCount, 2},
                                            {WordCount, 4},
                                            {WordCount, 8}}) {
      for (auto position = std::ssize(list); position >= 0; --position) {
        std::vector<Argument>& longer = all.emplace_back(Signature{list, word_bytes}).arguments;
        longer.insert(longer.begin() + position, count);
      }
    }
  }
  return all;
}

bool suits(const UserCode& code, Shape shape) {
  const Signature given =
      code.options.arguments.empty() ? Signature{} : parse_signature(code.options.arguments);
  return shape.has_modulus() || !(given.has(Argument::Modulus) || given.has(Argument::Inverse));
}

// Whether both put the same numbers in the same places.
bool pass_the_same(const Signature& first, const Signature& second, size_t bytes) {
  return std::ranges::equal(first.arguments, second.arguments, [&](Argument one, Argument other) {
    const bool counts = std::min(one, other) >= Argument::ByteCount;
    return counts ? first.count_for(one, bytes) == second.count_for(other, bytes) : one == other;
  });
}

}  // namespace

std::vector<std::string> macros_for(Shape shape) {
  return {fmt::format("MULBENCH_BITS={}", 8 * shape.bytes), fmt::format("MULBENCH_BYTES={}", shape.bytes),
          fmt::format("MULBENCH_SQUARE={:d}", shape.is_square()),
          fmt::format("MULBENCH_MONTGOMERY={:d}", shape.has_modulus())};
}

CodeProbe::CodeProbe(UserCode code, std::vector<int> sizes, size_t word_bytes, Bytes modulus)
    : code_(std::move(code)),
      sizes_(std::move(sizes)),
      word_bytes_(word_bytes),
      modulus_(std::move(modulus)) {}

Operands CodeProbe::roomy(Operands operands, Shape shape) {
  Random random(shape.bytes);
  for (Bytes* integer : {&operands.a, &operands.b, &operands.modulus}) {
    const size_t given = integer->size();
    integer->resize(std::max({sizes_.back(), shape.bytes, static_cast<int>(given)}));
    fill_uniformly(std::span(*integer).subspan(given), random);
  }
  operands.modulus.front() |= 1U;
  operands.modulus.resize(shape.has_modulus() ? operands.modulus.size() : 0);
  return operands;
}

CodeProbe::Trial CodeProbe::try_at_random(Shape shape, const Signature& signature) {
  return try_call(shape, signature, roomy({}, shape), shape.bytes, false);
}

bool CodeProbe::is_right(Shape told, const Signature& signature, Shape actual, size_t told_bytes, bool guess,
                         const Bytes& modulus) {
  Product product(actual, modulus);
  Random random(actual.bytes + 1);
  const Operands operands = product.draw_uniformly(random);
  // Where it is a guess, a square's b is what a square's caller would pass.
  const Operands passed{operands.a, guess && actual.is_square() ? operands.a : operands.b, operands.modulus};
  Trial trial = try_call(told, signature, roomy(passed, told), told_bytes, guess);
  trial.result.resize(product.result_bytes());
  return trial.extent == product.result_bytes() && product.accepts(operands, trial.result);
}

Signature CodeProbe::signature_for(Shape shape) {
  using enum Argument;
  Signature signature{{Result, A, B, ByteCount}};
  if (!code_.options.arguments.empty()) {
    signature = parse_signature(code_.options.arguments);
  } else if (shape.has_modulus()) {
    signature = {{Result, A, B, Modulus, ByteCount}};
  }
  if (!suits(code_, shape)) {
    throw std::runtime_error("modulus and inverse are arguments of operation=montgomery only");
  }
  for (const size_t word_bytes : {word_bytes_, size_t{2}, size_t{4}, size_t{8}, size_t{1}}) {
    signature.word_bytes = word_bytes;
    if (!signature.has(WordCount) ||
        std::cmp_equal(try_at_random(shape, signature).extent, shape.result_bytes())) {
      return signature;
    }
  }
  signature.word_bytes = word_bytes_;
  return signature;
}

std::optional<Behaviour> CodeProbe::observe(Shape shape) {
  const auto [known, is_new] = seen_.try_emplace(shape);
  if (!is_new || !suits(code_, shape) || !refusal_of(shape).empty()) {
    return known->second;
  }
  const Signature signature = signature_for(shape);
  const Trial trial = try_at_random(shape, signature);
  if (trial.extent == 0) {
    return std::nullopt;
  }
  const auto extent = static_cast<int>(trial.extent);
  const Shape actual = shape.has_modulus()
                           ? Shape{shape.operation, extent}
                           : Shape{trial.read_b ? Operation::Multiply : Operation::Square, (extent + 1) / 2};
  const auto is_right_for = [&](const Bytes& modulus) {
    return is_right(shape, signature, actual, shape.bytes, false, modulus);
  };
  Behaviour seen{actual, is_right_for(modulus_)};
  // One that is right for two primes is no specialist, but wrong for some moduli.
  for (const NamedPrime& prime : named_primes()) {
    const int spare_bits = 8 * extent - prime.bits;
    if (shape.has_modulus() && (!seen.right || !seen.modulus.empty()) && spare_bits >= 0 && spare_bits < 64 &&
        is_right_for(modulus_named(prime.name))) {
      if (seen.right) {
        return known->second = Behaviour{actual, false};
      }
      seen = {actual, true, prime.name};
    }
  }
  return known->second = seen;
}

bool CodeProbe::computes(Shape shape) {
  return observe(shape).value_or(Behaviour{}).right;
}

// For sizes that nobody asked for, where a constant may outgrow its instruction.
bool CodeProbe::builds_for(Shape shape) {
  try {
    return refusal_of(shape).empty();
  } catch (const BuildFailure&) {
    return false;
  }
}

// The size that it works at when it is told the smallest and the largest alike. A length that is merely
// rounded or cut short has none.
std::optional<int> CodeProbe::fixed_size(Operation operation) {
  std::optional<int> fixed;
  for (const int told : {sizes_.front(), sizes_.back()}) {
    const auto end = told == sizes_.front() ? sizes_ : std::vector(sizes_.rbegin(), sizes_.rend());
    const auto built = std::ranges::find_if(end, [&](int bytes) { return builds_for({operation, bytes}); });
    const std::optional<Behaviour> seen = built == end.end() ? std::nullopt : observe({operation, *built});
    if (!seen || fixed.value_or(seen->shape.bytes) != seen->shape.bytes) {
      return std::nullopt;
    }
    fixed = seen->shape.bytes;
  }
  return fixed;
}

std::vector<int> CodeProbe::served_sizes(Operation operation, int fixed) {
  std::vector<int> served;
  std::ranges::copy_if(sizes_, std::back_inserter(served), [&](int bytes) {
    if (!builds_for({operation, bytes})) {
      return false;
    }
    const std::optional<Behaviour> seen = observe({operation, bytes});
    return bytes == fixed || !seen || seen->shape.bytes != fixed;
  });
  return served;
}

std::string CodeProbe::excuse_at(Shape shape) {
  if (std::string refusal = refusal_of(shape); !refusal.empty()) {
    return refusal;
  }
  const std::optional<Behaviour> seen = observe(shape);
  if (!seen || !seen->right) {
    if (!computes({shape.has_modulus() ? Operation::Multiply : Operation::Montgomery, shape.bytes})) {
      return {};
    }
    return code_.file_name + (shape.has_modulus() ? " makes a plain product: use operation=multiply"
                                                  : " makes Montgomery's product: use operation=montgomery");
  }
  std::string excuse;
  if (const int own = seen->shape.bytes;
      own != shape.bytes && std::ranges::count(sizes_, own) > 0 && fixed_size(shape.operation) == own) {
    std::vector<int> bits = served_sizes(shape.operation, own);
    std::ranges::transform(bits, bits.begin(), [](int bytes) { return 8 * bytes; });
    excuse = fmt::format("{} is for {} bits: use bits={}", code_.file_name, fmt::join(bits, ", "),
                         fmt::join(bits, ","));
  } else if (seen->shape == Shape{Operation::Square, shape.bytes} && !shape.is_square()) {
    excuse = code_.file_name + " only squares: use operation=square";
  } else if (!seen->modulus.empty()) {
    excuse = fmt::format("{0} is for one prime: use modulus={1}", code_.file_name, seen->modulus);
  }
  return excuse.empty() || !advice_at(shape).empty() ? "" : excuse;
}

// A count that makes no difference is not one that the function takes.
bool CodeProbe::is_a_fit(Shape shape, const Signature& signature) {
  const auto is_right_with = [&](int told_bytes) {
    return is_right(shape, signature, shape, told_bytes, true, modulus_);
  };
  const bool counts = std::ranges::max(signature.arguments) >= Argument::ByteCount;
  const int step = std::max<int>(kOtherCount, static_cast<int>(signature.word_bytes));
  return is_right_with(shape.bytes) &&
         (!counts || !is_right_with(std::max(shape.bytes - step, 0)) || !is_right_with(shape.bytes + step));
}

std::string CodeProbe::advice_at(Shape shape) {
  const Signature given = signature_for(shape);
  for (const Signature& signature : likely_signatures(shape)) {
    if (!pass_the_same(signature, given, shape.bytes) && is_a_fit(shape, signature)) {
      return ". It seems to take other arguments: try --arguments " + signature.to_string();
    }
  }
  return {};
}

Limits CodeProbe::limits(Operation asked, const std::vector<int>& usual) {
  using enum Operation;
  // What it is seen to compute goes before what was asked.
  const int size = usual.front();
  if (!computes({asked, size}) && computes({asked == Montgomery ? Multiply : Montgomery, size})) {
    Limits other = limits(asked == Montgomery ? Multiply : Montgomery, usual);
    other.operation = asked == Montgomery ? Multiply : Montgomery;
    return other;
  }
  for (const Operation operation : {asked, asked == Square ? Multiply : Square, Montgomery}) {
    const auto builds = [&](int bytes) { return refusal_of({operation, bytes}).empty(); };
    Limits limits;
    const auto first = std::ranges::find_if(usual, builds);
    if (first == usual.end()) {
      std::ranges::copy_if(sizes_, std::back_inserter(limits.sizes), builds);
    }
    if (first == usual.end() && limits.sizes.empty()) {
      continue;
    }
    const std::optional<Behaviour> seen =
        observe({operation, first == usual.end() ? limits.sizes.front() : *first});
    if (const bool multiplies = seen && seen->shape.operation == Multiply; multiplies || operation != asked) {
      limits.operation = multiplies ? Multiply : operation;
    }
    limits.modulus = seen ? seen->modulus : "";
    const std::optional<int> fixed = fixed_size(operation);
    if (fixed && std::ranges::count(sizes_, *fixed) > 0) {
      limits.sizes = served_sizes(operation, *fixed);
    } else if (fixed && seen && seen->right) {
      throw std::runtime_error(fmt::format("{} is for {} bits, and the study's sizes are multiples of {}",
                                           code_.file_name, 8 * *fixed, 8 * sizes_.front()));
    }
    return limits;
  }
  throw std::runtime_error(fmt::format("{} does not build for any size:\n{}", code_.file_name,
                                       refusal_of({asked, usual.front()})));
}

}  // namespace mulbench::plugin
