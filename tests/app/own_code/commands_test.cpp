// A user's kernels and plugins, through the real program.
#include <cstdlib>

#include <gmock/gmock.h>

#include "tests/app/own_code/library.h"
#include "tests/app/program.h"
#include "tests/support/run_tool.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class OwnCode : public Program {
 protected:
  OwnCode() { fs::copy(MULBENCH_SOURCE "/examples/kernels/square.S", home_ / "mine.S"); }

  Outcome with_compiler(const std::string& arguments, const std::string& input = {}) {
    return mulbench(arguments, {input, {std::string("PATH=") + std::getenv("PATH")}});
  }

  void keep_kernel(const std::string& operation, const std::string& name) {
    mulbench("run multiprecision strategy=comba bits=96 --keep kept operation=" + operation);
    fs::copy(home_ / ("kept/atmega128_" + operation + "_comba_96/kernel.S"), home_ / name);
  }
};

TEST_F(OwnCode, AKernelJoinsTheBuiltInStrategies) {
  const Outcome all = with_compiler("run multiprecision --kernel mine.S bits=32 --format csv");
  EXPECT_EQ(all.status, 0) << all.err;
  EXPECT_THAT(all.out, AllOf(HasSubstr(",mine,,32,"), HasSubstr(",tuned,,32,"), HasSubstr(",hybrid,,32,")));
  EXPECT_THAT(with_compiler("run multiprecision --kernel mine.S bits=32 strategy=tuned").err,
              HasSubstr(": 2 ok."));
  EXPECT_THAT(with_compiler("run multiprecision --kernel mine.S bits=32 strategy=mine").err,
              HasSubstr(": 1 ok."));
  EXPECT_THAT(mulbench("runs").out, HasSubstr("mine.S: bits=32"));
  EXPECT_THAT(mulbench("list multiprecision").out,
              HasSubstr("Your own code: .S, .s, .c, .cpp, .cc, .cxx, .elf"));
}

TEST_F(OwnCode, TheDefaultsFollowTheKernelsAndABuiltInNameIsNotTaken) {
  keep_kernel("multiply", "comba.S");
  const Outcome run = with_compiler("run multiprecision --kernel comba.S strategy=comba --format csv");
  EXPECT_THAT(run.err, AllOf(HasSubstr("comba.S runs as the strategy my-comba"), HasSubstr("bits=96"),
                             HasSubstr(": 2 ok.")));
  EXPECT_THAT(run.out, AllOf(HasSubstr(",multiply,my-comba,,96,"), HasSubstr(",multiply,comba,,96,")));

  keep_kernel("square", "fixed.S");
  const Outcome both =
      with_compiler("run multiprecision --kernel fixed.S --kernel mine.S strategy=fixed,mine");
  EXPECT_EQ(both.status, 0);
  EXPECT_THAT(both.err, HasSubstr(": 7 ok, 5 skipped."));
}

TEST_F(OwnCode, BadCodeIsRefusedBeforeARunIsStored) {
  home_.write("typo.S", ".global f\nf: nope\n");
  home_.write("two.c", "void f(void) {}\nvoid g(void) {}\n");
  home_.write("notes.txt", "text");
  home_.write("empty.c", "");
  for (const auto& [arguments, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
           {"multiprecision --kernel typo.S", 1, "\ntypo.S:2: Error: unknown opcode"},
           {"multiprecision --kernel two.c", 1, "two.c has several functions"},
           {"multiprecision --kernel two.c --symbol h", 1, "no global function 'h'. It has: f, g"},
           {"multiprecision --kernel notes.txt", 1, "takes files that end in .S"},
           {"multiprecision --kernel empty.c", 1, "empty.c is empty"},
           {"multiprecision --kernel gone.S", 1, "cannot read gone.S"},
           {"faulty --kernel mine.S", 1, "faulty does not run your own code"},
           {"multiprecision --symbol f", 2, "--symbol needs --kernel"}}) {
    const Outcome refused = with_compiler("run " + arguments);
    EXPECT_EQ(refused.status, status) << arguments;
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
  EXPECT_THAT(mulbench("show last").err, HasSubstr("no runs yet"));
}

TEST_F(OwnCode, WithoutACompilerSourceIsSkipped) {
  const Outcome run =
      mulbench("run multiprecision --kernel mine.S bits=32 strategy=mine", {.environment = {"PATH="}});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("skipped"), HasSubstr("install gcc-avr")));
}

TEST_F(OwnCode, EvalRunsTheKernelAtItsOwnSize) {
  keep_kernel("square", "fixed.S");
  EXPECT_EQ(with_compiler("eval multiprecision --kernel fixed.S", "{\"a\":\"ffff\"}\n").out,
            "{\"result\":\"fffe0001\"}\n");
  EXPECT_EQ(with_compiler("eval multiprecision --kernel mine.S strategy=tuned").status, 2);
}

TEST_F(OwnCode, ARunCarriesItsCodeThroughAPlanAndThroughJson) {
  home_.write("outer.S", "#include \"mine.S\"\n");
  const std::string plan =
      with_compiler("plan multiprecision --kernel outer.S strategy=outer bits=32,64,96").out;
  fs::remove(home_ / "mine.S");
  fs::remove(home_ / "outer.S");

  // The plan's first line and one point are answered elsewhere. The rest are resumed in a third place.
  home_.write("part.jsonl", plan.substr(0, plan.find('\n', plan.find('\n') + 1) + 1));
  home_.write("replies.jsonl",
              run_tool({"sh", "-c", R"("$0" < "$1")", MULBENCH_WORKER, home_ / "part.jsonl"}));
  ASSERT_EQ(mulbench("import replies.jsonl").status, 0);
  ASSERT_EQ(mulbench("export last -o run.json --with-source").status, 0);
  ASSERT_EQ(mulbench("import run.json --db other.db").status, 0);
  EXPECT_THAT(with_compiler("resume last --db other.db --keep kept --trust-code").err, HasSubstr(": 3 ok."));
  for (const char* file : {"outer.S", "mine.S", "kernel.elf", "kernel.lst"}) {
    EXPECT_TRUE(fs::exists(home_ / "kept/atmega128_square_outer_96" / file)) << file;
  }
}

TEST_F(OwnCode, ASweepFileNamesKernelsFromItsOwnFolder) {
  fs::create_directory(home_ / "sweeps");
  home_.write(
      "sweeps/own.toml",
      "study = 'multiprecision'\nkernels = ['../mine.S']\n[axes]\nstrategy = 'mine,tuned'\nbits = 32\n");
  EXPECT_THAT(with_compiler("run sweeps/own.toml").err, HasSubstr(": 2 ok."));
}

TEST_F(OwnCode, ALibraryRunsUnchangedAndItsRunRepeatsWithoutIt) {
  write_library(home_);
  const std::string kernel =
      "multiprecision strategy=product bits=64,160 --inputs 50 --kernel big/src/product.cpp --symbol "
      "big::multiply ";
  EXPECT_THAT(with_compiler("run " + kernel).err, HasSubstr("named with -I"));
  EXPECT_THAT(with_compiler("run " + kernel + "-I big/include -D LIMB=uint16_t").err,
              HasSubstr("named with --link"));
  const std::string all = kernel + "-I big/include -D LIMB=uint16_t --link big/src/rows.cpp -O2 ";
  EXPECT_THAT(with_compiler("run " + all).out, HasSubstr("try --arguments a,b,words,result"));
  EXPECT_THAT(with_compiler("run " + all + "--arguments a,b,words,result").err, HasSubstr(": 2 ok."));

  home_.write("big/sweep.toml", R"(study = "multiprecision"
inputs = 50
[axes]
strategy = "product"
bits = 96
[[kernels]]
file = "src/product.cpp"
symbol = "multiply"
define = "LIMB=uint16_t"
include = ["include"]
link = ["src/rows.cpp"]
optimisation = 1
arguments = "a, b, words, result"
)");
  EXPECT_THAT(with_compiler("run big/sweep.toml --format csv").out, HasSubstr(",checked_inputs,50,"));

  const std::string plan = with_compiler("plan big/sweep.toml").out;
  fs::remove_all(home_ / "big");
  home_.write("part.jsonl", plan.substr(0, plan.find('\n') + 1));
  home_.write("replies.jsonl",
              run_tool({"sh", "-c", R"("$0" < "$1")", MULBENCH_WORKER, home_ / "part.jsonl"}));
  ASSERT_EQ(mulbench("import replies.jsonl --db other.db").status, 0);
  EXPECT_THAT(with_compiler("resume last --db other.db --trust-code").err, HasSubstr(": 1 ok."));
}

TEST_F(OwnCode, NoOptionIsFreeForm) {
  for (const std::string option :
       {"-D -fplugin=x", "-D A,B", "-O fast", "--arguments result,c", "--arguments a,b", "--inputs 0"}) {
    EXPECT_EQ(with_compiler("run multiprecision --kernel mine.S " + option).status, 2) << option;
  }
  home_.write("s.toml", "study = 'multiprecision'\nkernels = [{ file = 'mine.S', flags = '-B.' }]\n");
  EXPECT_THAT(with_compiler("run s.toml").err, HasSubstr("unknown key 'flags'"));
}

TEST_F(OwnCode, AGateFailsOnWhatItNames) {
  const std::string source = read_file(home_ / "mine.S");
  const auto run_with = [&](const std::string& lines, const std::string& sizes = "32,64") {
    home_.write("mine.S", std::string(source).insert(source.find("    ret"), lines));
    with_compiler("run multiprecision --kernel mine.S strategy=mine --inputs 50 bits=" + sizes);
  };
  const auto gate = [&](const std::string& options) {
    return mulbench("compare base.json last --fail-on " + options);
  };
  run_with("");
  ASSERT_EQ(mulbench("export last -o base.json").status, 0);
  EXPECT_EQ(gate("worse,wrong,leak,skipped").status, 0);

  run_with("nop\n");
  EXPECT_THAT(gate("worse").err,
              HasSubstr("worse: target=atmega128 operation=square strategy=mine bits=32: cycles went"));
  EXPECT_EQ(gate("worse").status, 1);
  EXPECT_EQ(gate("worse,wrong,leak,skipped --threshold 5").status, 0);
  run_with("ld r0, -X\n ld r0, X\n sbrc r0, 0\n nop\n");
  EXPECT_EQ(gate("leak").status, 1);
  EXPECT_EQ(gate("wrong,skipped").status, 0);
  run_with("st X, r1\n");
  EXPECT_EQ(gate("wrong").status, 1);
  run_with("", "32");
  EXPECT_EQ(gate("skipped").status, 1);
  EXPECT_EQ(gate("slower").status, 2);
  EXPECT_EQ(mulbench("compare base.json base.json --fail-on worse").status, 0);
}

TEST_F(OwnCode, AKernelIsTheMultiplierOfAWholeOperation) {
  home_.write("rows.c", R"(#include <stdint.h>
void rows(uint8_t *r, const uint8_t *a, const uint8_t *b, uint8_t n) {
  for (uint8_t i = 0; i < n; ++i) r[i] = 0;
  for (uint8_t i = 0; i < n; ++i) {
    uint16_t sum = 0;
    for (uint8_t j = 0; j < n; ++j, sum >>= 8) r[i + j] = sum += r[i + j] + (uint16_t)a[i] * b[j];
    r[i + n] = sum ^ FLIP;
  }
}
)");
  for (const std::string sweep :
       {"x25519 target=atmega2560", "modexp target=atmega128 strategy=tuned bits=256 exponent_bits=17"}) {
    const std::string command = "run " + sweep + " multiplier=tuned --kernel rows.c --format csv -D FLIP=";
    const Outcome right = with_compiler(command + "0");
    EXPECT_THAT(right.err, HasSubstr(": 2 ok.")) << sweep;
    EXPECT_THAT(right.out, HasSubstr(",rows,"));
    EXPECT_THAT(with_compiler(command + "1").err, HasSubstr(": 1 ok, 1 wrong."));
  }
}

TEST_F(OwnCode, OneFileRunsOnAnAvrAndTheCpuAndAnExitFailsOnlyItsPoint) {
  write_library(home_);
  const std::string library =
      " --kernel big/src/product.cpp --symbol multiply -I big/include -D LIMB=uint16_t --link "
      "big/src/rows.cpp --arguments a,b,words,result";
  EXPECT_THAT(
      with_compiler("run multiprecision target=atmega128,cpu strategy=tuned bits=160 --inputs 50" + library)
          .err,
      HasSubstr(": 4 ok."));
  home_.write(
      "quits.c",
      "#include <stdlib.h>\nvoid quits(char *r, char *a, char *b, int n) { if (n == 20) exit(3); }\n");
  const Outcome quits =
      with_compiler("run multiprecision target=cpu strategy=tuned bits=256,160 --inputs 5 --kernel quits.c");
  EXPECT_THAT(quits.err, HasSubstr(": 2 ok, 1 wrong, 1 failed."));
}

TEST_F(OwnCode, AWholeOperationRunsOnTheCpu) {
  // Each gets OpenSSL's answer from the worker, so that the test needs no second implementation.
  home_.write("power.c", R"(#include <dlfcn.h>
#define CALL(name) ((void *(*)(const void *, const void *, const void *, const void *, const void *))dlsym(library, #name))
void power(void *r, const void *base, const void *exponent, const void *modulus, long bytes, long exponent_bytes) {
  void *library = dlopen("libcrypto.so.3", RTLD_NOW), *context = CALL(BN_CTX_new)(0, 0, 0, 0, 0);
  void *x = CALL(BN_lebin2bn)(base, (void *)bytes, 0, 0, 0), *m = CALL(BN_lebin2bn)(modulus, (void *)bytes, 0, 0, 0);
  void *e = CALL(BN_lebin2bn)(exponent, (void *)exponent_bytes, 0, 0, 0), *y = CALL(BN_new)(0, 0, 0, 0, 0);
  CALL(BN_mod_exp)(y, x, e, m, context);
  CALL(BN_bn2lebinpad)(y, r, (void *)bytes, 0, 0);
  FAULT;
}
)");
  home_.write("ladder.c", R"(#include <dlfcn.h>
#include <string.h>
void ladder(char *r, const void *scalar, const void *u) {
  memset(r, 0, 32);
  ((int (*)(void *, const void *, const void *))dlsym(dlopen("libsodium.so.23", RTLD_NOW), "crypto_scalarmult"))(r, scalar, u);
  FAULT;
}
)");
  for (const std::string sweep : {"modexp --kernel power.c strategy=power bits=256 exponent_bits=17",
                                  "x25519 --kernel ladder.c strategy=ladder threads=2 target=cpu"}) {
    const std::string command = "run " + sweep + " --inputs 50 -D FAULT=";
    EXPECT_THAT(with_compiler(command).err, HasSubstr(": 1 ok.")) << sweep;
    EXPECT_THAT(with_compiler(command + "0[(char*)r]=7").err, HasSubstr("1 wrong."));
    EXPECT_THAT(with_compiler(command + "32[(char*)r]=7").out, HasSubstr("writes result[32]"));
  }
}

TEST_F(OwnCode, OneCommandRunsANamedChartAndDrawsIt) {
  const Outcome run = mulbench("run multiprecision --chart crossovers bits=256,16384 threads=1 -o chart.svg");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read_file(home_ / "chart.svg"), HasSubstr("<svg"));
  EXPECT_THAT(mulbench("show last").out, HasSubstr("toom-3"));
  EXPECT_EQ(mulbench("run multiprecision --chart crossover").status, 2);
  EXPECT_EQ(mulbench("run multiprecision --chart gmp -o chart.bmp").status, 2);
  EXPECT_THAT(mulbench("runs").out, testing::Not(HasSubstr("\n2 ")));
}

TEST_F(OwnCode, ASketchIsNamedAfterItsFolderAndOverwritesNothingElse) {
  const std::string sketch = "sketch multiprecision target=atmega328p --kernel mine.S ";
  EXPECT_EQ(with_compiler(sketch + "bits=64 -o Timing/").status, 0);
  EXPECT_THAT(read_file(home_ / "Timing/Timing.ino"), HasSubstr("TCNT1"));
  EXPECT_EQ(with_compiler(sketch + "bits=96 -o Timing").status, 0);
  EXPECT_THAT(read_file(home_ / "Timing/mulbench_point.h"), HasSubstr("square,mine,96"));

  EXPECT_THAT(with_compiler(sketch + "bits=64 -o .").err, HasSubstr("holds other files"));
  EXPECT_THAT(with_compiler(sketch + "-o Other").err, HasSubstr("needs bits=VALUE"));
  EXPECT_THAT(mulbench("sketch faulty strategy=right size=1 -o Other").err, HasSubstr("has no sketches"));
  EXPECT_FALSE(fs::exists(home_ / "Other"));
}

TEST_F(OwnCode, ABusyPointReportsProgressAndOutlastsTheTimeLimit) {
  const Outcome run =
      mulbench("run busy --time-limit 2 --format csv",
               {.environment = {"MULBENCH_PLUGIN_PATH=" MULBENCH_BUSY_PLUGIN}, .on_terminal = true});
  EXPECT_THAT(run.out, HasSubstr(",calls,16,"));
  EXPECT_THAT(run.err, HasSubstr("for input 0"));
}

TEST_F(OwnCode, ListShowsHexAxesAndNamedCharts) {
  const Launch launch{.environment = {"MULBENCH_PLUGIN_PATH=" MULBENCH_BUSY_PLUGIN}};
  EXPECT_THAT(mulbench("list busy", launch).out,
              AllOf(HasSubstr("in hex, of 8 bits"), HasSubstr("All the waits")));
  EXPECT_THAT(mulbench("list busy --format csv", launch).out, HasSubstr("\nchart,waits,"));
}

}  // namespace
}  // namespace mulbench::test
