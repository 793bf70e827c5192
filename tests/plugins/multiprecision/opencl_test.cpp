// The GPU kernels on whatever OpenCL device there is.
#include <fstream>

#include "engine/json.h"
#include "tests/plugins/multiprecision/gpu_points.h"

namespace mulbench::multiprecision {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class OpenClProduct : public testing::TestWithParam<GpuKernel> {
 protected:
  void SetUp() override {
    if (const Requirement device = gpu::target_requirement("opencl", {}); !device.found) {
      GTEST_SKIP() << device.detail;
    }
  }

  const Point own_ = GpuKernel{"rows", "multiply"}.on("opencl");
};

TEST_P(OpenClProduct, AgreesWithOpenSsl) {
  check_on_device(GetParam().on("opencl"), 300);
}

INSTANTIATE_TEST_SUITE_P(
    Gpu, OpenClProduct,
    testing::Values(GpuKernel{"schoolbook", "square", 384, 3}, GpuKernel{"comba", "multiply", 128, 4},
                    GpuKernel{"karatsuba", "square", 512, 2}, GpuKernel{"tuned", "multiply", 1056, 1},
                    GpuKernel{"tuned", "square", 1024, 32}, GpuKernel{"sos", "montgomery", 256, 2},
                    GpuKernel{"cios", "montgomery", 160, 5}, GpuKernel{"fips", "montgomery", 256, 1},
                    GpuKernel{"tuned", "montgomery", 768, 4}),
    testing::PrintToStringParamName());

// Each size takes some seconds to compile.
TEST_F(OpenClProduct, DISABLED_EveryStrategyAndTheExampleAgreeWithBoringSsl) {
  const char* root = std::getenv("MULBENCH_VECTORS");
  if (root == nullptr) {
    GTEST_SKIP() << "MULBENCH_VECTORS names no folder of vectors";
  }
  for (const std::string strategy : {"schoolbook", "comba", "karatsuba", "tuned", "rows"}) {
    MultiprecisionStudy study;
    for (const auto& [file, operation] : {std::pair{"product", "multiply"}, {"square", "square"}}) {
      const Point point{{"target", "opencl"}, {"strategy", strategy}, {"operation", operation}};
      std::ifstream lines(std::string(root) + "/boringssl/" + file + ".jsonl");
      int count = 0;
      for (std::string line; std::getline(lines, line);) {
        Json vector = Json::parse(line);
        if (std::max(vector["a"].get<std::string>().size(), vector.value("b", "").size()) * 4 >
            kMostGpuBits) {
          continue;
        }
        if (strategy == "rows" && !vector.contains("b")) {
          vector["b"] = vector["a"];
        }
        const Json output = strategy == "rows"
                                ? study.eval_code(overridden(point, {{"operation", "multiply"}}),
                                                  code_of("rows.cl", rows_source()), vector)
                                : study.eval(point, vector);
        ASSERT_EQ(output["result"], vector["result"]) << strategy << line;
        ++count;
      }
      EXPECT_GT(count, 50);
      RecordProperty(file, count);
    }
  }
}

TEST_F(OpenClProduct, APointSaysWhereItsFiguresComeFrom) {
  const auto opened = MultiprecisionStudy().open(overridden(own_, {{"strategy", "tuned"}}), {});
  std::map<std::string, Reading> readings;
  for (const Reading& reading : opened->sample(0)) {
    readings[reading.metric] = reading;
  }
  const bool is_a_cpu = gpu::opencl_device_names().front().ends_with(gpu::kNotAGpu);
  EXPECT_EQ(readings.at("throughput").origin, is_a_cpu ? Origin::Emulated : Origin::Measured);
  EXPECT_EQ(readings.at(kTransferTime).origin, readings.at("throughput").origin);
  EXPECT_GE(readings.at("checked_inputs").value, 2000);
}

TEST_F(OpenClProduct, YourOwnFunctionIsCheckedAndItsMistakesAreLocated) {
  check_on_device(own_, 100, code_of("rows.cl", "\xef\xbb\xbf" + rows_source()));
  const UserCode drops = code_of("rows.cl", with_change(rows_source(), "sum >>= 32;",
                                                        "sum = sum >> 32 == 0xffffffffu ? 0 : sum >> 32;"));
  EXPECT_THROW(check_on_device(own_, 2048, drops), plugin::WrongResult);
  const UserCode broken = code_of("rows.cl", with_change(rows_source(), "result[j] = 0", "result[k] = 0"));
  EXPECT_THAT([&] { check_on_device(own_, 2, broken); },
              ThrowsMessage<std::runtime_error>(HasSubstr("rows.cl:5:")));
}

TEST(GpuProducts, PointsWithNoKernelSayWhy) {
  const auto skips = [](const GpuKernel& kernel, const char* reason, const UserCode* code = nullptr) {
    EXPECT_THAT([&] { Variant(kernel.on("opencl"), code); }, ThrowsMessage<plugin::Skip>(HasSubstr(reason)));
  };
  skips({"tuned", "multiply", 256, 3}, "3 lanes do not divide 8 words");
  skips({"tuned", "multiply", 96}, "128 to 8192 bits");
  skips({"tuned", "multiply", 8224}, "128 to 8192 bits");
  skips({"ntt", "multiply"}, "use schoolbook, comba");
  UserCode imported = code_of("rows.cl", rows_source());
  imported.imported = true;
  skips({"rows", "multiply"}, "was imported", &imported);
}

TEST_F(OpenClProduct, ABatchThatIsTooLargeIsSkippedWithItsSize) {
  const Point huge = overridden(GpuKernel{"tuned", "multiply", 1056, 1}.on("opencl"), {{"threads", 1 << 24}});
  EXPECT_THAT([&] { MultiprecisionStudy().open(huge, {}); },
              ThrowsMessage<plugin::Skip>(AllOf(HasSubstr("8448 MiB"), HasSubstr("fewer threads"))));
}

}  // namespace
}  // namespace mulbench::multiprecision
