// The kernels on the first OpenCL device. PoCL compiles anew for each block size, so few are used.
#include <cstdlib>

#include <gmock/gmock.h>

#include "engine/gpu/batch_kernel.h"
#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"
#include "tests/plugins/x25519/gpu/variants.h"
#include "tests/plugins/x25519/vectors.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::x25519 {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// 23 leaves lanes over for both sizes of team, and the last block is partly used.
std::unique_ptr<Implementation> open_opencl(const Point& point, const Point& changes = {}) {
  const Point base{
      {"target", "opencl"}, {"operation", "scalar-multiply"}, {"threads", 57}, {"block_size", 23}};
  return open_gpu(overridden(overridden(base, point), changes));
}

void expect_results(Implementation& implementation, const std::vector<Vector>& vectors) {
  std::vector<Input> inputs(vectors.size());
  std::ranges::transform(vectors, inputs.begin(), &Vector::input);
  std::vector<Element> results(inputs.size());
  implementation.run(inputs, results);
  for (size_t i = 0; i < vectors.size(); ++i) {
    ASSERT_EQ(to_rfc_hex(results[i]), to_rfc_hex(vectors[i].result))
        << "case " << i << " " << vectors[i].name << ": " << to_rfc_hex(inputs[i].first) << " "
        << to_rfc_hex(inputs[i].second);
  }
}

std::vector<Vector> field_vectors(const std::vector<Input>& inputs) {
  std::vector<Vector> vectors(inputs.size());
  std::ranges::transform(inputs, vectors.begin(),
                         [](const Input& input) { return Vector{"", input, expected_field_product(input)}; });
  return vectors;
}

class OpenCl : public testing::TestWithParam<Point> {
 protected:
  void SetUp() override {
    if (const Requirement device = gpu::target_requirement("opencl", {}); !device.found) {
      GTEST_SKIP() << device.detail;
    }
  }

  const Point field_{{"operation", "field-multiply"}};
  const Point tuned_field_ = overridden(field_, {{"strategy", "tuned"}});
};

class OpenClVariant : public OpenCl {};
class OpenClStrategy : public OpenCl {};
INSTANTIATE_TEST_SUITE_P(, OpenClVariant, testing::ValuesIn(gpu_variants()), variant_name);
INSTANTIATE_TEST_SUITE_P(, OpenClStrategy, testing::ValuesIn(gpu_strategies()), variant_name);

TEST_P(OpenClVariant, PassesRfc7748) {
  expect_results(*open_opencl(GetParam()), rfc_vectors());
}

TEST_P(OpenClVariant, MultipliesAllPairsOfEdgeElements) {
  std::vector<Input> inputs;
  const std::vector<Element> edges = edge_elements();
  for (const Element& a : edges) {
    for (const Element& b : edges) {
      inputs.push_back({a, b});
    }
  }
  expect_results(*open_opencl(GetParam(), field_), field_vectors(inputs));
}

TEST_P(OpenClStrategy, PassesWycheproof) {
  const auto vectors = wycheproof_vectors();
  if (!vectors) {
    GTEST_SKIP() << kNoVectors;
  }
  ASSERT_EQ(vectors->size(), 518U);
  expect_results(*open_opencl(GetParam()), *vectors);
}

TEST_P(OpenClStrategy, TakesEdgeElementsAsScalarAndAsU) {
  std::vector<Vector> vectors;
  const std::vector<Element> edges = edge_elements();
  for (size_t i = 0; i < edges.size(); ++i) {
    const Input input{edges[edges.size() - 1 - i], edges[i]};
    vectors.push_back({"", input, expected_scalar_product(input)});
  }
  expect_results(*open_opencl(GetParam()), vectors);
}

TEST_P(OpenClStrategy, TakesAnyShapeOfGridAndBatch) {
  const std::vector<std::pair<int, int>> shapes{{10, 128}, {23, 23}, {47, 23}, {101, 10}, {1 << 24, 23}};
  for (const auto& [threads, block_size] : shapes) {
    const auto implementation =
        open_opencl(overridden(GetParam(), field_), {{"threads", threads}, {"block_size", block_size}});
    for (const size_t batch : {1, 211, 7}) {
      SCOPED_TRACE(testing::Message()
                   << threads << " threads, blocks of " << block_size << ", batch " << batch);
      expect_results(*implementation, field_vectors(field_inputs(batch, threads + batch)));
    }
  }
}

TEST_F(OpenCl, RunsOnOneThread) {
  expect_results(*open_opencl(tuned_field_, {{"threads", 1}}), field_vectors(field_inputs(40, 1)));
}

TEST_F(OpenCl, CombinesAxes) {
  const Point point{{"strategy", "serial"},
                    {"unroll", "off"},
                    {"inline", "off"},
                    {"swap", "branching"},
                    {"layout", "strided"}};
  expect_results(*open_opencl(point), rfc_vectors());
}

TEST_F(OpenCl, SaysWhatRan) {
  const auto implementation = open_opencl({{"strategy", "four-lane"}});
  EXPECT_EQ(implementation->concurrency(), 5 + 5 + 2);

  std::vector<Element> results(1);
  const BatchCost cost = implementation->run(scalar_inputs(1, 1), results);
  std::map<std::string, Reading> other;
  for (const Reading& reading : cost.other) {
    other[reading.metric] = reading;
  }
  EXPECT_EQ(other.at("multiply_steps").value, 3);
  EXPECT_GT(cost.copying_seconds, 0);

  const Facts facts = implementation->environment();
  EXPECT_THAT(gpu::opencl_device_names()[0], testing::StartsWith(facts.at("device")));
  EXPECT_NE(facts.at("code_hash"), open_opencl(tuned_field_)->environment().at("code_hash"));
  if (facts.at("device").starts_with("pthread-") || facts.at("device").starts_with("cpu-")) {
    EXPECT_EQ(implementation->timing_origin(), Origin::Emulated);
  }

  const test::TemporaryDirectory directory;
  implementation->keep(directory.path());
  EXPECT_THAT(test::read_file(directory / "x25519.cl"),
              testing::AllOf(HasSubstr(facts.at("compiler_options")), HasSubstr("void four_lane_step(")));
}

TEST_F(OpenCl, RefusesABatchWithoutRoomForItsResults) {
  std::vector<Element> results(1);
  EXPECT_THROW(open_opencl(tuned_field_)->run(field_inputs(2, 1), results), std::invalid_argument);
}

auto skips_with(const std::string& remedy) {
  return ThrowsMessage<plugin::Skip>(HasSubstr(remedy));
}

TEST_F(OpenCl, SkipsWhatTheDeviceCannotDo) {
  EXPECT_THAT([&] { open_opencl(tuned_field_, {{"device", 99}}); }, skips_with("use device=0"));
  EXPECT_THAT(([&] { open_opencl(tuned_field_, {{"threads", 1 << 20}, {"block_size", 1 << 20}}); }),
              skips_with("use block_size="));
}

TEST(GpuSkips, TooFewThreadsForOneOperation) {
  EXPECT_THAT(([] { open_opencl({{"strategy", "ten-lane"}, {"threads", 9}}); }), skips_with("threads=10"));
  EXPECT_THAT(([] { open_opencl({{"strategy", "four-lane"}, {"block_size", 3}}); }),
              skips_with("block_size=4"));
}

TEST(GpuSkips, AStrategyOfTheCpu) {
  EXPECT_THAT(([] { open_opencl({{"strategy", "wnaf"}}); }), skips_with("use target=cpu"));
}

TEST(GpuSkips, ATargetWithoutDevicesForTheReasonThatItsListGives) {
  for (const char* target : {"cuda", "opencl"}) {
    if (const Requirement device = gpu::target_requirement(target, {}); !device.found) {
      EXPECT_THAT(([&] { open_opencl(Point{{"strategy", "tuned"}}, {{"target", target}}); }),
                  skips_with(device.detail));
    }
  }
}

// The loader looks for drivers once, so this needs a process of its own.
TEST(GpuSkipsDeathTest, OpenClWithoutADriver) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto list_with_no_drivers = [] {
    const test::TemporaryDirectory empty;
    setenv("OCL_ICD_VENDORS", empty.path().string().c_str(), 1);
    unsetenv("OCL_ICD_FILENAMES");
    const Requirement device = gpu::target_requirement("opencl", {});
    std::fputs(device.detail.c_str(), stderr);
    return static_cast<int>(device.found);
  };
  EXPECT_EXIT(std::exit(list_with_no_drivers()), testing::ExitedWithCode(0), "install");
}

}  // namespace
}  // namespace mulbench::x25519
