#include "engine/description.h"
#include "engine/hex.h"
#include "engine/plugin/lesson_guide.h"
#include "plugins/rainbow/lesson/lesson.h"
#include "plugins/rainbow/oracle/hash.h"
#include "plugins/rainbow/variant.h"

namespace mulbench::rainbow {
namespace {

constexpr const char* kGuide =
#include "lesson/guide.toml.inc"
    ;

// In the order of Strategy.
constexpr std::array kSummaries{"Logic, no table", "One big table", "Two small tables", "Our fastest"};

// "Explain this point" leads to the chapter whose variants have points.
std::vector<lesson::Variant> strategies(size_t count, bool with_points) {
  std::vector<lesson::Variant> all;
  for (size_t index = 0; index < count; ++index) {
    const std::string name = kStrategyNames.at(index);
    all.push_back({name, kSummaries.at(index), with_points ? Point{{kStrategyAxis, name}} : Point{}});
  }
  return all;
}

std::string hash_in_hex(std::string_view text) {
  return hex_of_bytes(sha256({Bytes(text.begin(), text.end())}));
}

}  // namespace

lesson::Outline lesson_outline() {
  const std::vector<lesson::Operand> toy_operands{
      {"message", "Message", "Pay Bob 10 coins", "Any short text"},
      {"key", "Key phrase", "Alice", "Any short text, from which the keys are made"}};
  const lesson::Setting oil{"oil", "Oil in a layer", {2, 3}, 3};
  const lesson::Setting operation{"operation", "Operation", {"sign", "verify"}, "sign"};
  const std::vector<Value> paper_strategies(kStrategyNames.begin(), kStrategyNames.end() - 1);
  const lesson::Setting layout{"layout",
                               "Layout",
                               {kLayoutNames.begin(), kLayoutNames.end()},
                               kLayoutNames.back(),
                               {{"operation", {"verify"}}, {kStrategyAxis, paper_strategies}}};
  return plugin::guided(
      {"Rainbow signatures",
       {{.name = "by-hand",
         .title = "A signature by hand",
         .summary = "One equation in two unknowns, with remainders by 11. The signer knows a form of it that "
                    "is easy to solve.",
         .variants = {{"signer", "Modulo 11"}},
         .sides = {"signer"},
         .operands = {{"hash", "Hash", "7", "From 0 to 10", {}, lesson::Base::Decimal},
                      {"vinegar", "Vinegar", "2", "From 0 to 10", {}, lesson::Base::Decimal}},
         .is_warm_up = true},
        {.name = "sign",
         .title = "Signing at toy size",
         .summary =
             "Quadratic equations are hard to solve. These hide a trapdoor: fix the vinegar, and each layer "
             "turns linear.",
         .variants = {{"signer", "Knows the secret key"}},
         .sides = {"signer"},
         .settings = {oil},
         .operands = toy_operands},
        {.name = "verify",
         .title = "Verifying",
         .summary = "Put the signature into the public equations. They must give the hash of the message.",
         .variants = {{"genuine", "As it was signed"},
                      {"changed-signature", "One bit of A is flipped"},
                      {"changed-message", "With a ! at its end"}},
         .sides = {"genuine", "changed-signature"},
         .settings = {oil},
         .operands = toy_operands,
         .stacked = true},
        {.name = "product",
         .title = "One product, three ways",
         .summary =
             "Nearly all of Rainbow's time goes into products of bytes in GF(256), for which the chip has no "
             "instruction.",
         .variants = strategies(3, false),
         .sides = {kStrategyNames[0], kStrategyNames[1], kStrategyNames[2]},
         .operands = {{"a", "a", "53", "A byte", {}, lesson::Base::Hex},
                      {"b", "b", "ca", "A byte", {}, lesson::Base::Hex}}},
        {.name = "chip",
         .title = "A race on the chip",
         .summary =
             "Both images read the same key from flash. They differ in what they spend on each byte of it.",
         .point = {{"target", kChip}, {"parameters", "small"}},
         .variants = strategies(kStrategyNames.size(), true),
         .sides = {"log-table", "tuned"},
         // The size is not named after its axis, or a point at `ic` would take seconds to open.
         .settings = {operation, {"size", "Key", {"small", "ic"}, "small"}, layout},
         // The first input of a run with the seed 1.
         .operands =
             {{"key_seed", "Key seed", hash_in_hex("key 1"), "32 bytes in hex", {}, lesson::Base::HexBytes},
              {"message",
               "Message",
               hash_in_hex("message 1 0"),
               "Bytes in hex",
               {},
               lesson::Base::HexBytes}}},
        {.name = "flash",
         .title = "The real key in flash",
         .summary =
             "With the paper's parameters the key fills most of the chip, and a table has to fit beside it.",
         .variants = strategies(kStrategyNames.size(), false),
         .sides = {"full-table", "log-table"},
         .settings = {operation}}}},
      kGuide);
}

lesson::Trace trace_lesson(const lesson::Request& request) {
  static const std::map<std::string, lesson::Trace (*)(const lesson::Request&)> kChapters{
      {"by-hand", trace_by_hand},       {"sign", trace_toy_signing}, {"verify", trace_toy_verifying},
      {"product", trace_field_product}, {"chip", trace_chip_run},    {"flash", trace_flash_tour}};
  return kChapters.at(request.chapter)(request);
}

}  // namespace mulbench::rainbow
