// One party's half of a key agreement.
#include <fmt/core.h>

#include "plugins/x25519/cpu/cpu_target.h"
#include "plugins/x25519/cpu/words.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/lesson/chapters.h"

namespace mulbench::x25519 {
namespace {

using lesson::Colour;

enum Block : uint8_t { BasePoint, FirstLadder, OwnPublic, Secret, OtherPublic, SecondLadder, Shared };

lesson::View diagram(const std::string& self, const std::string& other) {
  const auto block = [](std::string label, int column, int row) {
    return lesson::Cell{std::move(label), {}, {6 * column, 3 * row, 5, 2}};
  };
  return {.title = "What " + self + " computes",
          .area = {0, 0, 12, 8},
          .cells = {block("Base point", 0, 0), block("Multiply", 1, 0), block(self + "'s public key", 2, 0),
                    block(self + "'s secret key", 1, 1), block(other + "'s public key", 0, 2),
                    block("Multiply", 1, 2), block("Shared secret", 2, 2)},
          .links = {{BasePoint, FirstLadder},
                    {Secret, FirstLadder},
                    {FirstLadder, OwnPublic},
                    {OtherPublic, SecondLadder},
                    {Secret, SecondLadder},
                    {SecondLadder, Shared}}};
}

}  // namespace

lesson::Trace trace_exchange(const lesson::Request& request) {
  const bool is_alice = request.variant == "Alice";
  const std::string self = request.variant;
  const std::string other = is_alice ? "Bob" : "Alice";
  const char own_letter = is_alice ? 'a' : 'b';
  const char other_letter = is_alice ? 'b' : 'a';
  const Element secret = request.operand(is_alice ? "alice" : "bob", from_rfc_hex);
  const Element other_secret = request.operand(is_alice ? "bob" : "alice", from_rfc_hex);

  const Point point = host_point("tuned");
  const std::unique_ptr<Implementation> implementation = open_cpu(point);
  const auto multiply = [&](const Input& input) {
    Element result{};
    implementation->run({&input, 1}, {&result, 1});
    check_result(Operation::ScalarMultiply, input, result);
    return result;
  };
  const Element base_point{9};
  const Element own_public = multiply({secret, base_point});
  const Element other_public = multiply({other_secret, base_point});
  const Element shared = multiply({secret, other_public});

  lesson::Recorder lesson({{"secret", "Never sent", Colour::Orange},
                           {"public", "Anyone may see it", Colour::Sky},
                           {"shared", "Known to both, and never sent", Colour::Green},
                           {"work", "", Colour::Grey}});
  const int blocks = lesson.add_view(diagram(self, other));
  lesson::View list = lesson::labelled(lesson::ViewKind::Registers, "32 bytes each, the lowest first",
                                       {0, 8, 12, 4}, {"Secret key", "Sent", "Received", "Shared"});
  list.columns = 1;
  const int values = lesson.add_view(list);
  const int multiplications = lesson.add_counter({"Scalar multiplications"});
  const int sent = lesson.add_counter({"Bytes sent"});
  const auto show = [&](Block block, int line, const Element& value, const char* role) {
    lesson.set({blocks, block}, to_rfc_hex(value).substr(0, 8) + "…", role);
    lesson.set({values, line}, to_rfc_hex(value), role);
    lesson.focus({blocks, block});
  };
  const auto run_block = [&](Block from, Block ladder, std::string formula) {
    lesson.set({blocks, ladder}, std::move(formula), "work");
    for (const Block block : {from, Secret, ladder}) {
      lesson.focus({blocks, block});
    }
    lesson.count(multiplications);
  };

  lesson.set({blocks, BasePoint}, "P: u = 9", "public");
  show(Secret, 0, secret, "secret");
  lesson.key_step("Two secrets",
                  fmt::format("{} draws 32 random bytes, the secret number {}. Everyone knows the "
                              "curve, and one point P on it.",
                              self, own_letter));
  show(Secret, 0, bytes_of(clamped_scalar(secret)), "secret");
  lesson.key_step(
      "Clamping",
      "Five bits are forced: the lowest three to 0, and the top two to 01. Every key then has the same "
      "length, and is a multiple of 8.");
  run_block(BasePoint, FirstLadder, fmt::format("{}·P", own_letter));
  show(OwnPublic, 1, own_public, "public");
  lesson.key_step("Two public keys",
                  fmt::format("{0} computes {1}·P, a multiple of P. That is quick, but no practical way is "
                              "known to get the secret number back from it.",
                              self, own_letter));
  show(OtherPublic, 2, other_public, "public");
  lesson.focus({blocks, OwnPublic});
  lesson.count(sent, std::ssize(own_public));
  lesson.key_step("The exchange",
                  fmt::format("{} sends {}·P and receives {}·P. These two messages are all that a "
                              "listener gets.",
                              self, own_letter, other_letter));
  run_block(OtherPublic, SecondLadder, fmt::format("{}·({}·P)", own_letter, other_letter));
  show(Shared, 3, shared, "shared");
  lesson.key_step(
      "One shared secret",
      fmt::format("{0} multiplies {1}'s point by {2}. As {2}·({3}·P) = {3}·({2}·P), both now hold the "
                  "same 32 bytes, which never crossed the wire.",
                  self, other, own_letter, other_letter));
  return finish_checked(lesson, point, {secret, other_public}, shared);
}

}  // namespace mulbench::x25519
