// Diffie and Hellman's exchange on a Montgomery curve of 28 points, in which P makes a group of 7.
#include <utility>

#include <fmt/core.h>

#include "plugins/x25519/lesson/chapters.h"

namespace mulbench::x25519 {
namespace {

constexpr int kSmallPrime = 19;
constexpr int kSmallCurveA = 8;
constexpr int kSmallOrder = 7;

struct SmallPoint {
  int u = 0;
  int v = 0;

  bool operator==(const SmallPoint&) const = default;
  [[nodiscard]] bool is_on_curve() const {
    return (u * u * u + kSmallCurveA * u * u + u - v * v) % kSmallPrime == 0;
  }
  [[nodiscard]] std::string text() const { return fmt::format("({}, {})", u, v); }
};
constexpr SmallPoint kSmallBase{4, 5};

int small_residue(int number) {
  return (number % kSmallPrime + kSmallPrime) % kSmallPrime;
}

// Of the line through both, or of the tangent. The line must not be upright.
int slope_through(SmallPoint p, SmallPoint q) {
  const int rise = p == q ? 3 * p.u * p.u + 2 * kSmallCurveA * p.u + 1 : q.v - p.v;
  const int run = p == q ? 2 * p.v : q.u - p.u;
  int slope = 0;
  while (slope < kSmallPrime && small_residue(slope * run - rise) != 0) {
    ++slope;
  }
  return slope;
}

SmallPoint small_sum(SmallPoint p, SmallPoint q) {
  const int slope = slope_through(p, q);
  const int u = small_residue(slope * slope - kSmallCurveA - p.u - q.u);
  return {u, small_residue(slope * (p.u - u) - p.v)};
}

SmallPoint small_multiple(int64_t count, SmallPoint point) {
  SmallPoint sum = point;
  while (--count > 0) {
    sum = small_sum(sum, point);
  }
  return sum;
}

lesson::View small_plane() {
  lesson::View view = lesson::grid("v² = u³ + 8u² + u modulo 19, with u to the right and v upwards",
                                   {0, 0, 6, 12}, kSmallPrime, kSmallPrime);
  for (int index = 0; index < kSmallPrime; ++index) {
    view.column_labels.push_back(std::to_string(index));
    view.row_labels.push_back(std::to_string(kSmallPrime - 1 - index));
  }
  return view;
}

}  // namespace

lesson::Trace trace_small_curve(const lesson::Request& request) {
  using lesson::Colour;
  const int64_t alice = request.integer("alice", 1, kSmallOrder - 1);
  const int64_t bob = request.integer("bob", 1, kSmallOrder - 1);
  lesson::Recorder lesson({{"curve", "On the curve", Colour::Grey, lesson::Shade::Solid},
                           {"line", "The line", Colour::Amber},
                           {"public", "A multiple of P", Colour::Sky, lesson::Shade::Solid},
                           {"shared", "The shared secret", Colour::Green, lesson::Shade::Solid},
                           {"working", "", Colour::Grey}});
  const int plane = lesson.add_view(small_plane());
  const int sheet =
      lesson.add_view(lesson::worksheet("In decimal", {6, 0, 6, 12},
                                        {"The base point", "The line's slope", "The latest sum",
                                         "Alice sends", "Bob sends", "Alice computes", "Bob computes"}));
  const auto at = [&](SmallPoint point) {
    return lesson::Place{plane, (kSmallPrime - 1 - point.v) * kSmallPrime + point.u};
  };

  for (int cell = 0; cell < kSmallPrime * kSmallPrime; ++cell) {
    const SmallPoint point{cell % kSmallPrime, cell / kSmallPrime};
    lesson.set_role(at(point), point.is_on_curve() ? "curve" : "");
  }
  lesson.write(at(kSmallBase), "1", "public");
  lesson.write({sheet, 0}, "P = " + kSmallBase.text(), "working");
  lesson.key_step("The curve",
                  "Each dark cell is a pair (u, v) that fits the equation. Check P = (4, 5): the left side "
                  "is 25 and the right side is 196, and both leave 6 when divided by 19.");
  SmallPoint sum = kSmallBase;
  for (int count = 2; count < kSmallOrder; ++count) {
    const SmallPoint earlier = std::exchange(sum, small_sum(sum, kSmallBase));
    const int slope = slope_through(earlier, kSmallBase);
    const auto draw_line = [&](const char* role) {
      for (int u = 0; u < kSmallPrime; ++u) {
        if (const SmallPoint point{u, small_residue(kSmallBase.v + slope * (u - kSmallBase.u))};
            !point.is_on_curve()) {
          lesson.set_role(at(point), role);
        }
      }
    };
    const SmallPoint third{sum.u, small_residue(-sum.v)};
    draw_line("line");
    lesson.focus(at(third));
    lesson.write(at(sum), std::to_string(count), "public");
    lesson.write({sheet, 1}, std::to_string(slope), "line");
    lesson.write({sheet, 2}, fmt::format("{}P = {}", count, sum.text()), "working");
    lesson.key_step(
        count == 2 ? "Doubling a point" : (count == 3 ? "Adding two points" : ""),
        fmt::format("The {} has the slope {}. It wraps round at 19, and meets the curve again at {}. The "
                    "mirror image of that point is {}P = {}.",
                    count == 2 ? "tangent at P" : fmt::format("line through P and {}P", count - 1), slope,
                    third.text(), count, sum.text()));
    draw_line("");
  }
  const SmallPoint from_alice = small_multiple(alice, kSmallBase);
  const SmallPoint from_bob = small_multiple(bob, kSmallBase);
  lesson.write({sheet, 3}, fmt::format("{}P = {}", alice, from_alice.text()), "public");
  lesson.write({sheet, 4}, fmt::format("{}P = {}", bob, from_bob.text()), "public");
  lesson.focus(at(from_alice));
  lesson.focus(at(from_bob));
  lesson.key_step("The public keys",
                  fmt::format("After 6P the multiples start again: 7P counts as zero, and 8P is P. Alice's "
                              "secret is {}, so she sends {}. Bob's is {}, so he sends {}.",
                              alice, from_alice.text(), bob, from_bob.text()));
  const SmallPoint shared = small_multiple(alice, from_bob);
  if (shared != small_multiple(bob, from_alice) || !shared.is_on_curve()) {
    throw plugin::WrongResult("the two parties do not reach one point of the curve", {});
  }
  lesson.set_role(at(shared), "shared");
  lesson.focus(at(shared));
  lesson.write({sheet, 5}, fmt::format("{} · {} = {}", alice, from_bob.text(), shared.text()), "shared");
  lesson.write({sheet, 6}, fmt::format("{} · {} = {}", bob, from_alice.text(), shared.text()), "shared");
  lesson.key_step("The shared secret",
                  fmt::format("Each multiplies the other's point by their own secret. Both reach {}P, which "
                              "is {}P. Its u is their shared secret: {}.",
                              alice * bob, alice * bob % kSmallOrder, request.number(shared.u)));
  return lesson.finish({}, {},
                       {{"result", std::to_string(shared.u)},
                        {"from_alice", from_alice.text()},
                        {"from_bob", from_bob.text()}});
}

}  // namespace mulbench::x25519
