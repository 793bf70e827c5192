// The results of nvcc's PTX, for every variant that is compiled.
#include <algorithm>
#include <regex>
#include <set>

#include <gmock/gmock.h>

#include "plugins/x25519/gpu/variant.h"
#include "tests/plugins/x25519/cuda/harness.h"

namespace mulbench::x25519 {
namespace {

using testing::IsEmpty;

struct Build {
  std::string strategy;
  Point axes = {};
};

std::vector<Build> default_builds() {
  return {{"serial"}, {"ten-lane"}, {"four-lane"}, {"tuned"}};
}

std::vector<Build> all_builds() {
  std::vector<Build> builds{{"serial", {{"unroll", "off"}}},      {"serial", {{"inline", "off"}}},
                            {"serial", {{"unroll", "compiler"}}}, {"serial", {{"inline", "compiler"}}},
                            {"serial", {{"swap", "branching"}}},  {"ten-lane", {{"padding", "off"}}}};
  for (const Build& build : default_builds()) {
    builds.insert(builds.end(), {build, {build.strategy, {{"layout", "strided"}}}});
  }
  return builds;
}

void PrintTo(const Build& build, std::ostream* out) {
  std::string name = build.strategy;
  for (const auto& [axis, value] : build.axes) {
    name += "_" + axis + "_" + to_string(value);
  }
  std::ranges::replace(name, '-', '_');
  *out << name;
}

class CudaVariant : public testing::TestWithParam<Build> {
 protected:
  static Point point(const Point& changes = {}) {
    return cuda_point(GetParam().strategy, overridden(GetParam().axes, changes));
  }
  static int64_t lanes() { return plugin::integer_at(point(), "threads"); }
};

class CudaStrategy : public CudaVariant {};

INSTANTIATE_TEST_SUITE_P(StandIn, CudaVariant, testing::ValuesIn(all_builds()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(StandIn, CudaStrategy, testing::ValuesIn(default_builds()),
                         testing::PrintToStringParamName());

TEST(CudaVariants, AreAllTestedHere) {
  EXPECT_EQ(all_builds().size() + 1, cuda_images().size());  // and `dynamic`, below
}

TEST(CudaDynamic, LaunchesEachStepFromTheDeviceAndPassesRfc7748) {
  for (const ptx::ThreadOrder order : kBothOrders) {
    EXPECT_THAT(problems_with(cuda_point("dynamic", {{"threads", 8}}), rfc_vectors(), {.order = order}),
                IsEmpty());
    EXPECT_THAT(cuda_stand_in::record().calls, testing::Contains("cuLinkComplete"));
    EXPECT_THAT(problems_with(cuda_point("dynamic", {{"threads", 22}, {"block_size", 9}}), scalar_vectors(11),
                              {.order = order}),
                IsEmpty());
  }
}

TEST(CudaDynamic, StepsThatDoNotWaitForEachOtherAreCaught) {
  const auto fire_and_forget = [](std::string& ptx) {
    ptx = std::regex_replace(ptx, std::regex(R"((\[param1(\+0)?\], )3;)"), "$014;");
  };
  EXPECT_THAT(problems_with(cuda_point("dynamic"), scalar_vectors(1),
                            {.order = ptx::ThreadOrder::Reverse, .rewrite = fire_and_forget}),
              testing::SizeIs(1));
}

TEST_P(CudaVariant, PassesRfc7748InBothThreadOrders) {
  for (const ptx::ThreadOrder order : kBothOrders) {
    EXPECT_THAT(problems_with(point({{"threads", 2 * lanes()}}), rfc_vectors(), {.order = order}), IsEmpty());
  }
}

TEST_P(CudaVariant, MultipliesAllPairsOfEdgeElements) {
  const std::vector<Vector> vectors = thorough_field_vectors();
  for (const ptx::ThreadOrder order : kBothOrders) {
    EXPECT_THAT(
        problems_with(point({{"operation", "field-multiply"}, {"threads", 256}}), vectors, {.order = order}),
        IsEmpty());
  }
}

TEST_P(CudaVariant, MultipliesOnGridsThatDoNotDivideTheBatch) {
  for (const auto& [threads, block_size] : {std::pair{37, 11}, {100, 32}, {333, 64}, {600, 400}}) {
    for (const size_t batch : {1, 7, 211}) {
      const Point grid =
          point({{"operation", "field-multiply"}, {"threads", threads}, {"block_size", block_size}});
      EXPECT_THAT(problems_with(grid, field_vectors(batch), {.order = ptx::ThreadOrder::Reverse}), IsEmpty())
          << threads << " threads in blocks of " << block_size << ", batch " << batch;
    }
  }
}

TEST_P(CudaStrategy, RunsLaddersInSeveralBlocksWithThreadsLeftOver) {
  const Point grid = point({{"threads", 5 * lanes() + 2}, {"block_size", 2 * lanes() + 1}});
  EXPECT_THAT(problems_with(grid, scalar_vectors(11)), IsEmpty());
  EXPECT_GE(cuda_stand_in::record().most_blocks, 2U);
}

TEST_P(CudaStrategy, PassesWycheproof) {
  const std::optional<std::vector<Vector>> all = wycheproof_vectors();
  if (!all) {
    GTEST_SKIP() << kNoVectors;
  }
  EXPECT_THAT(problems_with(point({{"threads", 32 * lanes()}, {"block_size", 2 * lanes()}}), *all),
              IsEmpty());
}

size_t distinct_instruction_counts(const Point& point) {
  std::set<uint64_t> counts;
  for (const Vector& vector : scalar_vectors(8)) {
    EXPECT_THAT(problems_with(point, {vector}), IsEmpty());
    counts.insert(cuda_stand_in::record().instructions);
  }
  return counts.size();
}

TEST_P(CudaStrategy, ExecutesAsManyInstructionsForEveryKey) {
  EXPECT_EQ(distinct_instruction_counts(point()), 1U);
}

TEST(CudaVariants, ABranchingSwapShowsTheKeyInTheInstructionCount) {
  EXPECT_GT(distinct_instruction_counts(cuda_point("serial", {{"swap", "branching"}})), 1U);
}

}  // namespace
}  // namespace mulbench::x25519
