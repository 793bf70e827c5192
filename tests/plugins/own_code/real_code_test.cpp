// Code that was not written for mulbench.
#include "engine/avr/fault.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

using testing::HasSubstr;

class RealCode : public OwnKernel {
 protected:
  RealCode() { inputs_ = 100; }

  // `body` may call product().
  UserCode wrapper(const std::string& parameters, const std::string& body, const CodeOptions& options = {}) {
    std::string rows = product_then("", "#include <stdlib.h>\n#include <string.h>");
    rows.insert(rows.find("void product"), "static ");
    return code("wrap.c", rows + "void wrap(" + parameters + ") { " + body + " }\n", options);
  }
};

TEST_F(RealCode, OtherArgumentsAreSuggestedAndThenTaken) {
  for (const auto& [parameters, call, list] : std::vector<std::array<std::string, 3>>{
           {"uint8_t *r, uint8_t *a, uint8_t n", "product(r, a, a, n);", "result,a,bytes"},
           {"uint8_t *a, uint8_t *b, uint8_t *r, int n", "product(r, a, b, n);", "a,b,result,bytes"},
           {"uint8_t *r, uint8_t *a, uint8_t *b, int8_t n", "product(r, a, b, 4 * n);", "result,a,b,words"},
           {"int n, uint8_t *r, uint8_t *a", "product(r, a, a, n / 8);", "bits,result,a"}}) {
    EXPECT_ERROR(std::runtime_error, measure(point(160), wrapper(parameters, call)),
                 "try --arguments " + list);
    EXPECT_EQ(measure(point(160), wrapper(parameters, call, {.arguments = list}))["checked_inputs"], 100);
  }
}

TEST_F(RealCode, AFunctionRunsAtEverySizeThatItServes) {
  const UserCode two =
      wrapper("uint8_t *r, uint8_t *a, uint8_t *b, int n", "product(r, a, a, n == 20 ? 20 : 32);");
  EXPECT_EQ(study_.inspect_code({{"target", "atmega128"}, {"operation", "square"}}, two),
            (Condition{{"bits", {160, 256}}}));
  EXPECT_LT(measure(point(160), two)["cycles"], measure(point(256), two)["cycles"]);
}

TEST_F(RealCode, AProgramForAnotherChipRunsOnTheSameCoreWithANote) {
  const UserCode xmega = linked("rows.c", kRowsInC, "atxmega128a4u");
  EXPECT_EQ(study_.inspect_code({{"target", "atmega128"}, {"operation", "multiply"}}, xmega),
            (Condition{{"target", {"atxmega256a3bu"}}, {"operation", {"multiply"}}}));
  measure(point(64, "multiply", "atxmega256a3bu"), xmega);
  EXPECT_THAT(remarks_.detail, HasSubstr("linked for the atxmega128a4u, and run on the atxmega256a3bu"));
  EXPECT_ERROR(avr::Fault, measure(point(64), linked("rows.c", kRowsInC, "attiny85")), "is not simulated");
}

TEST_F(RealCode, ThereIsAHeap) {
  const UserCode heap =
      wrapper("uint8_t *r, uint8_t *a, uint8_t *b, int n",
              "uint8_t *t = malloc(2 * n); product(t, a, b, n); memcpy(r, t, 2 * n); free(t);");
  EXPECT_EQ(measure(point(256, "multiply"), heap)["checked_inputs"], 100);
}

TEST_F(RealCode, ABinaryFileIsFoundBesideTheSource) {
  folder_.write("nop.bin", std::string(2, '\0'));
  std::string source = example_;
  source.insert(source.find("    ret"), "    .incbin \"nop.bin\"\n");
  EXPECT_EQ(measure(point(64), code("with.S", source))["cycles"],
            measure(point(64), code("mine.S", example_))["cycles"] + 1);
}

TEST_F(RealCode, MacrosAndTheOptimisationLevelReachTheCompiler) {
  const std::string source = product_then("r[0] ^= FLIP;");
  const auto cycles_at = [&](const char* level) {
    return measure(point(64),
                   code("flip.c", source, {.defines = {"FLIP=0"}, .optimisation = level}))["cycles"];
  };
  EXPECT_GT(cycles_at("0"), 2 * cycles_at("2"));
  EXPECT_THROW(measure(point(64), code("flip.c", source, {.defines = {"FLIP"}})), plugin::WrongResult);
}

}  // namespace
}  // namespace mulbench::multiprecision
