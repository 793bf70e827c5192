#include "engine/gpu/device.h"

#include <array>

#include <gmock/gmock.h>

#include "engine/gpu/driver_library.h"

namespace mulbench::gpu {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(DriverLibrary, GivesTheRemedyForAMissingLibrary) {
  EXPECT_THAT([] { DriverLibrary("libmulbench-absent.so.1", "such driver", "install it"); },
              ThrowsMessage<Unavailable>(AllOf(HasSubstr("no such driver"), HasSubstr("install it"))));
}

TEST(DriverLibrary, TakesAMissingFunctionForAnOldDriver) {
  const DriverLibrary library(MULBENCH_MATH_LIBRARY, "driver", "update it");
  EXPECT_EQ(library.find<double(double)>("floor")(2.5), 2);
  EXPECT_THAT([&] { library.find<void()>("newest_call"); },
              ThrowsMessage<Unavailable>(AllOf(HasSubstr("newest_call"), HasSubstr("update it"))));
}

class OpenClDevice : public testing::Test {
 protected:
  void SetUp() override {
    try {
      device_ = open_opencl_device(0);
    } catch (const Unavailable& error) {
      GTEST_SKIP() << error.what();
    }
  }

  std::unique_ptr<Device> device_;
};

TEST_F(OpenClDevice, PassesBuffersIntegersSharedMemoryAndOptions) {
  constexpr std::string_view kSource = R"(
    __kernel void reverse(__global uint* data, uint addend, __local uint* shared) {
      shared[get_local_id(0)] = data[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      data[get_global_id(0)] = FACTOR * shared[get_local_size(0) - 1 - get_local_id(0)] + addend;
    })";
  const auto kernel = device_->load({.code = kSource, .options = "-DFACTOR=10"}, "reverse");
  std::array<uint32_t, 6> data{1, 2, 3, 4, 5, 6};
  const auto buffer = device_->allocate(sizeof data);
  buffer->write(std::as_bytes(std::span(data)));
  kernel->run({.blocks = 2, .block_size = 3, .shared_bytes = 12, .buffers = {buffer.get()}, .integers = {7}});
  buffer->read(std::as_writable_bytes(std::span(data)));
  EXPECT_THAT(data, testing::ElementsAre(37, 27, 17, 67, 57, 47));

  EXPECT_THAT([&] { kernel->run({}); }, ThrowsMessage<std::runtime_error>(HasSubstr("clSetKernelArg")));
}

TEST_F(OpenClDevice, ReportsTheCompilersMessage) {
  EXPECT_THAT([&] { device_->load({.code = "__kernel void k() { undeclared_name = 1; }"}, "k"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("undeclared_name")));
}

TEST_F(OpenClDevice, RefusesMoreMemoryThanItHas) {
  EXPECT_THAT([&] { device_->allocate(size_t{1} << 50); },
              ThrowsMessage<Unavailable>(HasSubstr("smaller batch")));
}

TEST_F(OpenClDevice, ListsTheDevicesWhenAskedForAnother) {
  const std::vector<std::string> names = opencl_device_names();
  EXPECT_EQ(names.at(0), device_->info().name + (device_->info().is_gpu ? "" : kNotAGpu));
  for (const int64_t index : {int64_t{-1}, int64_t{std::ssize(names)}}) {
    EXPECT_THAT([&] { open_opencl_device(index); }, ThrowsMessage<Unavailable>(HasSubstr(names[0])));
  }
}

}  // namespace
}  // namespace mulbench::gpu
