// What the host code does with the driver's answers.
#include <cuda.h>
#include <gmock/gmock.h>

#include "engine/gpu/batch_kernel.h"
#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/gpu/variant.h"
#include "plugins/x25519/study.h"
#include "tests/plugins/x25519/cuda/harness.h"

namespace mulbench::x25519 {
namespace {

using cuda_stand_in::record;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Point field_point(const Point& changes = {}) {
  return cuda_point("tuned", overridden({{"operation", "field-multiply"}}, changes));
}

void expect_skip(const Point& point, const cuda_stand_in::Settings& settings, const std::string& reason,
                 const std::string& remedy) {
  EXPECT_THAT(
      problems_with(point, field_vectors(1), settings),
      ElementsAre(testing::AllOf(testing::StartsWith("skipped: "), HasSubstr(reason), HasSubstr(remedy))));
}

TEST(CudaHost, SkipsAnOldCard) {
  expect_skip(field_point(), {.architecture = 35}, "sm_35", "older toolkit");
}

TEST(CudaHost, SkipsAnOldDriver) {
  expect_skip(field_point(), {.driver_version = 11040}, "CUDA 11.4", "install an NVIDIA driver");
  expect_skip(field_point(), {.architecture = 200, .driver_version = CUDA_VERSION - 1}, "",
              "install an NVIDIA driver");
}

TEST(CudaHost, ShipsMachineCodeForTheCommonCards) {
  EXPECT_THAT(gpu::architectures_in(cuda_images().front().fat_binary), testing::IsSupersetOf({75, 80, 90}));
}

std::string default_target(const cuda_stand_in::Settings& settings) {
  cuda_stand_in::reset(settings);
  return to_string(X25519Study().describe().axis("target").defaults.front());
}

TEST(CudaHost, OnlyACardThatCanLoadOurCodeMakesCudaTheDefault) {
  EXPECT_EQ(default_target({}), "cuda");
  EXPECT_NE(default_target({.architecture = 35}), "cuda");
}

TEST(CudaHost, SkipsWithoutTheDevice) {
  expect_skip(field_point(), {.device_count = 0}, "no GPU", "target=opencl");
  expect_skip(field_point({{"device", 2}}), {.device_count = 2}, "device", "Stand-in 1");
}

TEST(CudaHost, SkipsABlockThatDoesNotFitBeforeLaunchingIt) {
  const Point huge{{"threads", 2048}, {"block_size", 2048}};
  expect_skip(field_point(huge), {}, "2048 threads", "block_size=1024");
  expect_skip(cuda_point("four-lane", {{"threads", 1024}, {"block_size", 1024}}), {}, "shared memory",
              "block_size=");
}

TEST(CudaHost, PointsOnTwoDevicesTakeTurns) {
  cuda_stand_in::reset({.device_count = 2});
  EXPECT_THAT(gpu::cuda_device_names(), ElementsAre(HasSubstr("Stand-in 0"), HasSubstr("Stand-in 1")));
  auto first = open_gpu(field_point());
  auto second = open_gpu(field_point({{"device", 1}}));
  EXPECT_THAT(second->environment().at("device"), HasSubstr("Stand-in 1"));
  EXPECT_THAT(wrong_results(*first, field_vectors(3)), IsEmpty());
  EXPECT_THAT(wrong_results(*second, field_vectors(3)), IsEmpty());
  first.reset();
  second.reset();
  EXPECT_THAT(record().complaints, IsEmpty());
  EXPECT_EQ(record().open_contexts, 0);
}

TEST(CudaHost, AddsUpTheEventTimesOfAllLaunches) {
  cuda_stand_in::reset();
  const std::vector<Input> inputs(100);
  std::vector<Element> results(inputs.size());
  const BatchCost cost = open_gpu(field_point())->run(inputs, results);
  EXPECT_THAT(record().calls, testing::Contains("cuLaunchKernel").Times(testing::Gt(1)));
  if (!cost.timing.disturbed) {
    EXPECT_NEAR(cost.timing.seconds, record().event_seconds, record().event_seconds * 1e-5);
  }
}

// Apple's OpenCL counts ticks of 42 ns as nanoseconds.
TEST(CudaHost, NeverReportsEventsThatDisagreeWithTheHost) {
  for (const double rate : {1 / 41.7, 41.7}) {
    cuda_stand_in::reset({.event_rate = rate});
    const auto implementation = open_gpu(field_point());
    const std::vector<Input> inputs(100);
    std::vector<Element> results(inputs.size());
    const double seconds = implementation->run(inputs, results).timing.seconds;
    EXPECT_THAT(implementation->environment().at("clock"), HasSubstr("disagreed"));
    EXPECT_GE(seconds, record().event_seconds / rate);
    EXPECT_NE(seconds, record().event_seconds);
  }
}

TEST(CudaHost, OnlyResidentThreadsCountAsUnderWay) {
  cuda_stand_in::reset();
  EXPECT_EQ(open_gpu(field_point({{"threads", 640}, {"block_size", 16}}))->in_flight(), 64);
  EXPECT_EQ(open_gpu(field_point({{"threads", 48}, {"block_size", 16}}))->in_flight(), 48);
}

TEST(CudaHost, ReportsAKernelThatFaults) {
  const auto store_astray = [](std::string& ptx) {
    ptx.insert(ptx.find(']', ptx.find("st.global", ptx.find(".entry field_multiply"))), "+4096");
  };
  EXPECT_THAT(problems_with(field_point(), field_vectors(1), {.rewrite = store_astray}),
              ElementsAre(HasSubstr("CUDA_ERROR_LAUNCH_FAILED"), HasSubstr("out of bounds")));
}

bool is_release(const std::string& call) {
  return call == "cuMemFree" || call == "cuModuleUnload" || call == "cuEventDestroy" ||
         call == "cuLinkDestroy" || call == "cuDevicePrimaryCtxRelease";
}

TEST(CudaHost, ReportsTheFailureOfAnyCallAndLeaksNothing) {
  const std::vector<Vector> vectors = field_vectors(3);
  ASSERT_THAT(problems_with(field_point(), vectors), IsEmpty());
  // The check of the clock makes more calls on a slower machine, so each run says which of its calls failed.
  for (size_t i = 0;; ++i) {
    const std::vector<std::string> problems = problems_with(field_point(), vectors, {.failing_call = i});
    const std::vector<std::string>& calls = record().calls;
    if (i >= calls.size()) {
      break;
    }
    SCOPED_TRACE(calls[i] + ", call " + std::to_string(i));
    // Destructors have nobody to tell, and the results are already right.
    if (problems.empty()) {
      EXPECT_TRUE(is_release(calls[i]) || (calls[i] == "cuCtxSetCurrent" && is_release(calls.at(i + 1))));
    } else {
      const std::string culprit = calls[i] == "cuInit" ? "did not start" : calls[i];
      EXPECT_THAT(problems, ElementsAre(testing::AllOf(HasSubstr(culprit), HasSubstr("CUDA_ERROR_UNKNOWN"))));
    }
  }
}

}  // namespace
}  // namespace mulbench::x25519
