#include "plugins/modmul/lesson/captions.h"

#include <array>
#include <map>
#include <stdexcept>

#include <fmt/core.h>

namespace mulbench::modmul {
namespace {

using Script = std::map<std::string, Narration>;

// The Barrett cores wait for each other at these.
constexpr const char* kProduct = "The product";
constexpr const char* kQuotient = "Guessing the quotient";
constexpr const char* kMultiple = "The multiple of M";
constexpr const char* kSubtract = "Taking it away";

const Narration& line_of(const Script& script, const Moment& moment) {
  const auto found = script.find(moment.state);
  if (found == script.end()) {
    throw std::logic_error(
        fmt::format("the lesson has no words for the state {} of {}", moment.state, moment.strategy));
  }
  return found->second;
}

Narration choe_shin(const Moment& moment) {
  static const Script kScript{
      {"Product",
       {kProduct,
        "The multiplier makes all of a × b in one pass. It is twice as long as M, and must be reduced."}},
      {"Estimate",
       {kQuotient,
        "How often does M go into the product? Its top half times mu, the reciprocal of M, gives that "
        "quotient q, or one less. The adder keeps the product."}},
      {"Multiple", {kMultiple, "The third pass makes q × M, which is just below the product."}},
      {"Subtract",
       {kSubtract,
        "The adder takes q × M from the product, which leaves less than 2M. The multiplier is idle."}},
      {"Correct",
       {"The correction",
        "If q was one short, one more M must go. The side adder always subtracts it, and the corrector picks "
        "by the sign, so the time gives nothing away."}}};
  Narration line = line_of(kScript, moment);
  if (moment.wide && moment.state == "Product") {
    constexpr std::array kBeats{
        "The operands are wider than the multiplier, so each is cut in two. First the low halves are "
        "multiplied.",
        "Now the high halves. Meanwhile the side adder has been adding the two halves of each operand.",
        "Karatsuba's trick: the product of those two sums stands in for both cross products.",
        "The adder takes the first two products off the middle, since the third contains them.",
        "The third product is added in. a × b is complete, in three passes and not four."};
    line.caption = kBeats.at(moment.beat);
  } else if (moment.wide && (moment.state == "Estimate" || moment.state == "Multiple")) {
    const char* goal = moment.state == "Estimate"
                           ? "The quotient q is the top of the product times mu, the reciprocal of M"
                           : "q × M will be just below the product";
    line.caption = moment.beat < 4
                       ? fmt::format("{}. Both factors have two halves: pass {} of 4.", goal, moment.beat + 1)
                       : "The adder takes up the last of the four passes, while the multiplier waits.";
  }
  return line;
}

Narration tuned(const Moment& moment) {
  static const Script kScript{
      {"Single",
       {kProduct,
        "The same multiplier makes a × b. Here a and M are shifted up to a fixed length, so the "
        "digits differ from the paper's core."}},
      {"High",
       {kProduct,
        "The operands are cut in two, and the high halves go first. The top of their product is called h."}},
      {"Low",
       {"", "Now the low halves. The adder takes up the last pass, and the side adder sums the halves."}},
      {"Cross", {"", "Karatsuba's trick: the product of the two sums stands in for both cross products."}},
      {"FoldHigh",
       {"The fold",
        "h is replaced by h × K, which is shorter and equal modulo M. K is known from the set-up."}},
      {"FoldLow",
       {"", "The other half of h × K. What is left is so short that one pass can find its quotient."}},
      {"Estimate",
       {kQuotient,
        "The top bits times mu give the quotient q, or one less, while the adder takes up the last pass."}},
      {"TakeLow", {kMultiple, "q times the low half of M. The quotient comes straight from P."}},
      {"TakeHigh",
       {kMultiple, "The last pass makes q × M. New operands could be loaded in this very cycle."}},
      {"Finish",
       {kSubtract,
        "Subtraction and correction share one cycle. That saves a cycle, and makes a longer path "
        "for the clock."}}};
  Narration line = line_of(kScript, moment);
  if (moment.wide && moment.state == "TakeHigh") {
    line.caption =
        "q times the high half of M is the last pass. New operands could be loaded in this very cycle.";
  }
  return line;
}

Narration montgomery(const Moment& moment) {
  static const Script kFirst{
      {"Row", {"A word of a", "One word of a, times all of b, is added to T."}},
      {"Reduce",
       {"Dropping a word",
        "A multiple of M is added that makes T's lowest word zero. That word is dropped, so T never grows."}},
      {"Correct",
       {"Montgomery form",
        "Dropping words has divided by a power of two, R. So T is a × b / R, and a second product must undo "
        "that."}}};
  static const Script kSecond{
      {"Row", {"The second product", "One word of the first result, times R² mod M, is added to T."}},
      {"Reduce", {"", "Again a multiple of M clears the lowest word, which is dropped."}},
      {"Correct",
       {"The correction", "R has cancelled. T is below 2M, and one subtraction at most ends the work."}}};
  return line_of(moment.multiplying ? kFirst : kSecond, moment);
}

Narration interleaved(const Moment& moment) {
  return {moment.bit ? "A one bit" : "A zero bit",
          fmt::format(
              "Bit {} of a, from the top, is {}: T is doubled{}. The corrector takes off M or 2M if it must.",
              moment.beat + 1, moment.bit ? 1 : 0, moment.bit ? " and b is added" : "")};
}

}  // namespace

Narration narrate(const Moment& moment) {
  static const std::map<std::string, Narration (*)(const Moment&)> kCores{
      {"choe-shin", choe_shin}, {"tuned", tuned}, {"montgomery", montgomery}, {"interleaved", interleaved}};
  return kCores.at(moment.strategy)(moment);
}

}  // namespace mulbench::modmul
