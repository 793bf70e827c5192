// Cores that are built on demand, and standard cells.
#include "engine/fpga_sim/asic.h"
#include "engine/hex.h"
#include "engine/plugin/code_build.h"
#include "plugins/modmul/rtl/driver.h"
#include "tests/plugins/modmul/points.h"
#include "tests/support/expect_error.h"
#include "tests/support/run_tool.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::modmul {
namespace {

using testing::HasSubstr;

UserCode core_from(const std::string& file_name, const std::string& text) {
  return {.strategy = "mine",
          .file_name = file_name,
          .content = hex_of_bytes(std::vector<uint8_t>(text.begin(), text.end()))};
}

// The example, with each `from` changed.
UserCode example(const std::string& from = "", const std::string& to = "") {
  std::string text = test::read_file(MULBENCH_SOURCE "/examples/kernels/two_bits.sv");
  for (size_t at = from.empty() ? text.npos : text.find(from); at != text.npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return core_from("two_bits.sv", text);
}

auto readings_of(const UserCode& code, const Point& changes = {}) {
  return readings_at(overridden(point_of("mine"), changes), {.code = code});
}

Point small_tuned(const Point& changes = {}) {
  return overridden(overridden(point_of("tuned", "random"), {{"bits", 64},
                                                             {"max_bits", 64},
                                                             {"multiplier_kind", "booth"},
                                                             {"multiplier_bits", 12},
                                                             {"synthesis", "asic"},
                                                             {"clock_mhz", 0}}),
                    changes);
}

TEST(ModmulOwnCore, TheExampleIsCheckedAndCounted) {
  const auto readings = readings_of(example());
  EXPECT_EQ(readings.at("cycles").value, 261);
  EXPECT_EQ(readings.at("cycles_per_result").value, 263);
  EXPECT_FALSE(readings.contains("multiply_cycles"));
  EXPECT_EQ(readings_of(example(), {{"modulus", "p521"}}).at("cycles").value, 261);

  const test::TemporaryDirectory kept;
  ModmulStudy().open(point_of("mine"), {.keep_directory = kept.path(), .code = example()});
  EXPECT_THAT(test::read_file(kept / "waveform.vcd"), HasSubstr(" steps_q [8:0] $end"));
}

TEST(ModmulOwnCore, WhatDoesNotBuildIsRefusedWithItsCause) {
  EXPECT_ERROR(BuildFailure, readings_of(example("rst_ni", "reset_n")),
               "it lacks the port rst_ni; its port reset_n is not one of ours");
  EXPECT_ERROR(BuildFailure, readings_of(example("[520:0] b_i", "[255:0] b_i")),
               "b_i is an input of 256 bits, and must be an input of 521");
  EXPECT_ERROR(BuildFailure, readings_of(example("assign modulus_ready_o", "assign modulus_redy_o")),
               "two_bits.sv:32");
  EXPECT_ERROR(BuildFailure, readings_of(example("module two_bits", "module other")),
               "'two_bits' was not found");
  EXPECT_ERROR(std::runtime_error, readings_of(core_from("a; b.sv", "")), "--symbol");
  UserCode imported = example();
  imported.imported = true;
  EXPECT_ERROR(plugin::Skip, readings_of(imported), "was imported");
}

TEST(ModmulOwnCore, AWrongProductIsNamed) {
  EXPECT_ERROR(plugin::WrongResult, readings_of(example("!less_two[Bits+1] ? less_two :", "")),
               "differs from OpenSSL's for a=");
}

TEST(ModmulOwnCore, AResultThatDoesNotWaitIsCaught) {
  EXPECT_ERROR(plugin::WrongResult, readings_of(example("if (result_ready_i) ", "")),
               "result_valid_o fell before the result was taken");
}

TEST(ModmulOwnCore, AHandshakeThatNeverComesIsNamed) {
  EXPECT_ERROR(CycleLimitReached, readings_of(example("steps_q == 9'd1", "1'b0")),
               "did not give a result (result_valid_o)");
}

class ModmulAsic : public testing::Test {
 protected:
  void SetUp() override {
    try {
      const fpga_sim::AsicTools tools;
    } catch (const plugin::Skip& skip) {
      GTEST_SKIP() << skip.what();
    }
  }

  test::TemporaryDirectory kept_;
};

TEST_F(ModmulAsic, TimesFollowTheCoresOwnClockUnlessOneIsGiven) {
  const auto own = readings_at(small_tuned(), {.keep_directory = kept_.path()});
  const double hertz = own.at("max_clock").value;
  EXPECT_DOUBLE_EQ(own.at("latency").value, own.at("cycles").value / hertz);
  EXPECT_DOUBLE_EQ(own.at("throughput").value, hertz / own.at("cycles_per_result").value);
  EXPECT_DOUBLE_EQ(own.at("gate_latency").value, own.at("gates").value * own.at("latency").value * 1e9);
  EXPECT_EQ(own.at("gates").origin, Origin::Static);
  EXPECT_DOUBLE_EQ(readings_at(small_tuned({{"clock_mhz", 10}})).at("latency").value,
                   own.at("cycles").value / 10e6);

  // The kept netlist's cells add up to the gates.
  const std::string netlist = test::read_file(kept_ / "netlist.v");
  const std::string library = test::read_file(kept_ / "cells.lib");
  double area = 0;
  for (size_t at = library.find("\ncell ("); at != std::string::npos; at = library.find("\ncell (", at + 1)) {
    const std::string instance = "\n  " + library.substr(at + 7, library.find(')', at) - at - 7) + " ";
    for (size_t use = netlist.find(instance); use != std::string::npos;
         use = netlist.find(instance, use + 1)) {
      area += std::stod(library.substr(library.find("area : ", at) + 7, 8));
    }
  }
  EXPECT_NEAR(own.at("gates").value, area / 24, 0.5);
  EXPECT_THAT(netlist, HasSubstr("FAX1"));
  EXPECT_THAT(test::read_file(kept_ / "timing.txt"), HasSubstr("Endpoint: u_"));
}

TEST_F(ModmulAsic, AFileThatIsNoLibraryIsNamed) {
  setenv("MULBENCH_LIBERTY", kept_.write("notes.lib", "nothing").string().c_str(), 1);
  EXPECT_ERROR(plugin::Skip, readings_at(small_tuned()), "notes.lib is not a Liberty library");
  unsetenv("MULBENCH_LIBERTY");
}

// The cells' functions come from the library, and the netlist then runs as a user's core.
TEST_F(ModmulAsic, DISABLED_TheMappedNetlistStillMultiplies) {
  const auto rtl = readings_at(small_tuned(), {.keep_directory = kept_.path()});
  const std::string script =
      "read_liberty -ignore_miss_func cells.lib; read_verilog netlist.v; hierarchy -top tuned; flatten; "
      "opt_clean -purge; rename -hide w:*; write_verilog -noattr whole.v";
  test::run_tool({"env", "-C", kept_.path(), "yosys", "-q", "-p", script});
  const UserCode netlist = core_from("tuned.v", test::read_file(kept_ / "whole.v"));
  EXPECT_EQ(readings_of(netlist, {{"modulus", "random"}, {"bits", 64}}).at("cycles").value,
            rtl.at("cycles").value);
}

}  // namespace
}  // namespace mulbench::modmul
