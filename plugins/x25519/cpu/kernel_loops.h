// From bytes to a field's operations and back: one input at a time, or several.
#pragma once

#include <algorithm>

#include "plugins/x25519/cpu/kernels.h"
#include "plugins/x25519/cpu/shared_inversion.h"
#include "plugins/x25519/cpu/tuned_ladder.h"

namespace mulbench::x25519 {

template <class Field>
void scalar_multiply_each(std::span<const Input> inputs, std::span<Element> results) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    Projective<Field> point;
    tuned_ladder(point, ladder_choices(clamped_scalar(inputs[i].first)), u_coordinate(inputs[i].second));
    Field::multiply(point.x, point.x, safegcd_inverse(point.z));
    results[i] = bytes_of(Field::store(point.x));
  }
}

template <class Field>
void field_multiply_each(std::span<const Input> inputs, std::span<Element> results) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    Words product;
    Field::multiply(product, words_of(inputs[i].first), words_of(inputs[i].second));
    results[i] = bytes_of(Field::store(product));
  }
}

template <size_t kLanes>
using Group = std::array<Words, kLanes>;

// Spare lanes of the last group repeat the last input, and their results are dropped.
template <size_t kLanes>
Group<kLanes> read_group(std::span<const Input> inputs, size_t start, Element Input::* operand,
                         Words (*read)(const Bytes&)) {
  Group<kLanes> lanes;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    lanes[lane] = read(inputs[std::min(start + lane, inputs.size() - 1)].*operand);
  }
  return lanes;
}

inline Words choices_of(const Bytes& scalar) {
  return ladder_choices(clamped_scalar(scalar));
}

template <Points<1> (*Ladder)(const Words& choices, const Words& u)>
void scalar_multiply_singly(std::span<const Input> inputs, std::span<Element> results) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    Points<1> point = Ladder(choices_of(inputs[i].first), u_coordinate(inputs[i].second));
    PortableField::multiply(point.x[0], point.x[0], safegcd_inverse(point.z[0]));
    results[i] = bytes_of(canonical(point.x[0]));
  }
}

template <size_t kLanes, Points<kLanes> (*Ladders)(const Group<kLanes>& choices, const Group<kLanes>& u)>
void scalar_multiply_in_groups(std::span<const Input> inputs, std::span<Element> results) {
  for (size_t start = 0; start < inputs.size(); start += kSharedInversion) {
    const size_t count = std::min(kSharedInversion, inputs.size() - start);
    Coordinates x{};
    Coordinates z{};
    for (size_t i = 0; i < count; i += kLanes) {
      const Points<kLanes> points =
          Ladders(read_group<kLanes>(inputs, start + i, &Input::first, choices_of),
                  read_group<kLanes>(inputs, start + i, &Input::second, u_coordinate));
      std::ranges::transform(points.x, x.begin() + i, canonical);
      std::ranges::transform(points.z, z.begin() + i, canonical);
    }
    divide_all(x, z, static_cast<int>(count));
    for (size_t i = 0; i < count; ++i) {
      results[start + i] = bytes_of(x[i]);
    }
  }
}

template <size_t kLanes, Group<kLanes> (*Products)(const Group<kLanes>& a, const Group<kLanes>& b)>
void field_multiply_in_groups(std::span<const Input> inputs, std::span<Element> results) {
  for (size_t start = 0; start < inputs.size(); start += kLanes) {
    const Group<kLanes> products = Products(read_group<kLanes>(inputs, start, &Input::first, words_of),
                                            read_group<kLanes>(inputs, start, &Input::second, words_of));
    for (size_t lane = 0; lane < kLanes && start + lane < inputs.size(); ++lane) {
      results[start + lane] = bytes_of(canonical(products[lane]));
    }
  }
}

}  // namespace mulbench::x25519
