#include "engine/plugin/code_probe.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace mulbench::plugin {
namespace {

constexpr int kOtherCount = 4;  // bytes more or fewer, to see whether a count matters

// The result comes first or last, and a count may stand anywhere.
std::vector<Signature> likely_signatures(Shape shape) {
  using enum Argument;
  std::vector<std::vector<Argument>> lists{{Result, A, B}, {A, B, Result}};
  if (shape.is_square()) {
    lists.insert(lists.begin(), {{Result, A}, {A, Result}});
  }
  std::vector<Signature> all;
  for (const std::vector<Argument>& list : lists) {
    if (list.front() != Result) {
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
          fmt::format("MULBENCH_SQUARE={:d}", shape.is_square())};
}

CodeProbe::CodeProbe(UserCode code, std::vector<int> sizes, size_t word_bytes)
    : code_(std::move(code)), sizes_(std::move(sizes)), word_bytes_(word_bytes) {}

Operands CodeProbe::roomy(Operands operands, Shape shape) {
  Random random(shape.bytes);
  for (Bytes* integer : {&operands.a, &operands.b}) {
    const size_t given = integer->size();
    integer->resize(std::max({sizes_.back(), shape.bytes, static_cast<int>(given)}));
    fill_uniformly(std::span(*integer).subspan(given), random);
  }
  return operands;
}

CodeProbe::Trial CodeProbe::try_at_random(Shape shape, const Signature& signature) {
  return try_call(shape, signature, roomy({}, shape), shape.bytes, false);
}

bool CodeProbe::is_right(Shape told, const Signature& signature, Shape actual, size_t told_bytes,
                         bool guess) {
  Product product(actual);
  Random random(actual.bytes + 1);
  const Operands operands = product.draw_uniformly(random);
  // Where it is a guess, a square's b is what a square's caller would pass.
  const Operands passed{operands.a, guess && actual.is_square() ? operands.a : operands.b};
  Trial trial = try_call(told, signature, roomy(passed, told), told_bytes, guess);
  trial.result.resize(product.result_bytes());
  return trial.extent == product.result_bytes() && product.accepts(operands, trial.result);
}

Signature CodeProbe::signature_for(Shape shape) {
  using enum Argument;
  Signature signature = code_.options.arguments.empty() ? Signature{{Result, A, B, ByteCount}}
                                                        : parse_signature(code_.options.arguments);
  if (signature.has(Modulus) || signature.has(Inverse)) {
    throw std::runtime_error("modulus and inverse are not arguments of a plain product");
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
  if (is_new && refusal_of(shape).empty()) {
    const Signature signature = signature_for(shape);
    if (const Trial trial = try_at_random(shape, signature); trial.extent > 0) {
      const Shape actual{trial.read_b ? Operation::Multiply : Operation::Square,
                         static_cast<int>(trial.extent + 1) / 2};
      known->second = {actual, is_right(shape, signature, actual, shape.bytes, false)};
    }
  }
  return known->second;
}

// The size that it works at when it is told the smallest and the largest alike. A length that is merely
// rounded or cut short has none.
std::optional<int> CodeProbe::fixed_size(Operation operation) {
  std::optional<int> fixed;
  for (const int told : {sizes_.front(), sizes_.back()}) {
    const auto end = told == sizes_.front() ? sizes_ : std::vector(sizes_.rbegin(), sizes_.rend());
    const auto built =
        std::ranges::find_if(end, [&](int bytes) { return refusal_of({operation, bytes}).empty(); });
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
    const std::optional<Behaviour> seen = observe({operation, bytes});
    return refusal_of({operation, bytes}).empty() && (bytes == fixed || !seen || seen->shape.bytes != fixed);
  });
  return served;
}

std::string CodeProbe::excuse_at(Shape shape) {
  if (std::string refusal = refusal_of(shape); !refusal.empty()) {
    return refusal;
  }
  const std::optional<Behaviour> seen = observe(shape);
  if (!seen || !seen->right) {
    return {};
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
  }
  return excuse.empty() || !advice_at(shape).empty() ? "" : excuse;
}

// A count that makes no difference is not one that the function takes.
bool CodeProbe::is_a_fit(Shape shape, const Signature& signature) {
  const auto is_right_with = [&](int told_bytes) {
    return is_right(shape, signature, shape, told_bytes, true);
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
  for (const Operation operation :
       {asked, asked == Operation::Square ? Operation::Multiply : Operation::Square}) {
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
    if (operation != asked || (seen && !seen->shape.is_square())) {
      limits.operation = seen && !seen->shape.is_square() ? Operation::Multiply : operation;
    }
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
