// nvcc's PTX for the GPU kernels, on the stand-in driver.
#include "engine/plugin/code_build.h"
#include "tests/plugins/multiprecision/gpu_points.h"
#include "tests/support/cuda_stand_in/control.h"

namespace mulbench::multiprecision {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

std::vector<GpuKernel> built_kernels() {
  std::vector<GpuKernel> kernels;
  for (const int bits : {256, 1024, 2048, 4096, 8192}) {
    kernels.insert(kernels.end(),
                   {{"tuned", "multiply", bits}, {"tuned", "square", bits}, {"tuned", "montgomery", bits}});
  }
  for (const int bits : {256, 1024}) {
    kernels.insert(kernels.end(), {{"schoolbook", "multiply", bits},
                                   {"comba", "multiply", bits},
                                   {"karatsuba", "multiply", bits},
                                   {"sos", "montgomery", bits},
                                   {"cios", "montgomery", bits},
                                   {"fips", "montgomery", bits}});
  }
  return kernels;
}

void check_in_both_orders(const GpuKernel& kernel, size_t count) {
  for (const ptx::ThreadOrder order : {ptx::ThreadOrder::Forward, ptx::ThreadOrder::Reverse}) {
    cuda_stand_in::reset({.order = order});
    EXPECT_NO_THROW(check_on_device(kernel.on("cuda"), count)) << testing::PrintToString(kernel);
    EXPECT_THAT(cuda_stand_in::record().complaints, IsEmpty());
  }
}

class CudaProduct : public testing::TestWithParam<GpuKernel> {};

TEST_P(CudaProduct, AgreesWithOpenSslInBothLaneOrders) {
  check_in_both_orders(GetParam(), GetParam().bits > 2048 ? 21 : 201);
}

INSTANTIATE_TEST_SUITE_P(Built, CudaProduct, testing::ValuesIn(built_kernels()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(
    CompiledOnDemand, CudaProduct,
    testing::Values(GpuKernel{"schoolbook", "square", 256, 2}, GpuKernel{"comba", "square", 384, 3},
                    GpuKernel{"karatsuba", "square", 512, 4}, GpuKernel{"tuned", "montgomery", 1024, 32},
                    GpuKernel{"tuned", "square", 480, 5}, GpuKernel{"tuned", "montgomery", 1056, 1}),
    testing::PrintToStringParamName());

TEST(CudaProducts, AllThatAreBuiltAreTestedHere) {
  EXPECT_EQ(built_kernels().size(), cuda_images().size());
  for (const GpuKernel& kernel : built_kernels()) {
    EXPECT_TRUE(Variant(kernel.on("cuda"), nullptr).built_image());
  }
}

TEST(CudaProducts, DISABLED_EveryKindOfDigitAndTeamAgreesWithOpenSsl) {
  for (const auto& [bits, lanes] :
       {std::pair{128, 1}, {128, 2}, {160, 1}, {256, 8}, {576, 3}, {448, 2}, {2048, 32}, {2176, 2}}) {
    for (const char* operation : {"multiply", "square"}) {
      for (const std::string strategy : {"schoolbook", "comba", "karatsuba", "tuned"}) {
        if (strategy != "karatsuba" || bits / 32 / lanes % 2 == 0) {
          check_in_both_orders({strategy, operation, bits, lanes}, 201);
        }
      }
    }
    for (const char* strategy : {"sos", "cios", "fips", "tuned"}) {
      check_in_both_orders({strategy, "montgomery", bits, lanes}, 201);
    }
  }
}

// Of the places where `from` stands, every `step`th is changed in turn. Gives how many were, and how many
// still passed.
std::pair<int, int> survivors(const GpuKernel& kernel, const std::string& from, int step,
                              const std::function<void(std::string&, size_t)>& change) {
  const std::string_view ptx =
      gpu::ptx_of(Variant(kernel.on("cuda"), nullptr).built_image().value().fat_binary);
  int seen = 0;
  std::pair<int, int> counts;
  for (size_t at = ptx.find(from); at != std::string::npos; at = ptx.find(from, at + 1)) {
    if (seen++ % step != 0) {
      continue;
    }
    ++counts.first;
    cuda_stand_in::reset({.rewrite = [&](std::string& text) { change(text, at); }});
    try {
      check_on_device(kernel.on("cuda"), 101);
      ++counts.second;
    } catch (const plugin::WrongResult&) {
      EXPECT_THAT(cuda_stand_in::record().complaints, IsEmpty());
    }
  }
  testing::Test::RecordProperty(kernel.operation, testing::PrintToString(counts));
  return counts;
}

// Some carries are always 0, such as those of a row that is added to zeros.
TEST(CudaPlantedFault, DroppedCarriesInAProductAreCaught) {
  for (const char* operation : {"multiply", "square", "montgomery"}) {
    const auto [planted, passed] = survivors({"tuned", operation, 1024}, "madc.lo.cc", 13,
                                             [](std::string& ptx, size_t at) { ptx.erase(at + 3, 1); });
    EXPECT_GE(planted, 8);
    EXPECT_LE(passed, planted / 8) << operation;
  }
}

TEST(CudaPlantedFault, WrongShufflesAreCaught) {
  const auto from_own_lane = [](std::string& ptx, size_t at) {
    const size_t lane = ptx.find(',', ptx.find(',', at) + 1) + 1;
    ptx.replace(lane, ptx.find(',', lane) - lane, " %tid.x");
  };
  for (const char* operation : {"multiply", "square", "montgomery"}) {
    const auto [planted, passed] = survivors({"tuned", operation, 2048}, "shfl.sync", 3, from_own_lane);
    EXPECT_GE(planted, 8);
    EXPECT_EQ(passed, 0) << operation;
  }
}

// CGBN's counts for sm_90, from nvcc 13.
TEST(CudaProducts, TunedMontgomeryIsShorterThanCgbnAndDoesNotSpill) {
  for (const auto& [bits, of_cgbn] : {std::pair{1024, 3536}, {2048, 14144}}) {
    const Variant variant(GpuKernel{"tuned", "montgomery", bits}.on("cuda"), nullptr);
    std::map<std::string, double> figures;
    for (const Reading& reading : variant.readings_of(variant.built_image().value())) {
      figures[reading.metric] = reading.value;
    }
    const int wide_multiplies = 2 * (bits / 32) * (bits / 32);
    EXPECT_THAT(figures.at("sass_per_product"), AllOf(testing::Ge(wide_multiplies), testing::Le(of_cgbn)));
    EXPECT_EQ(figures.at("spill_bytes") + figures.at("frame_bytes"), 0);
  }
}

TEST(CudaProducts, YourOwnFunctionRunsAndIsCompiledWithNoCardToo) {
  const Point point = GpuKernel{"rows", "multiply"}.on("cuda");
  const std::string source = with_change(
      with_change(with_change(rows_source(), "void", "__device__ void"), "long sum", "long long sum"),
      "long)", "long long)");
  cuda_stand_in::reset();
  check_on_device(point, 50, code_of("rows.cu", source));
  cuda_stand_in::reset({.device_count = 0});
  EXPECT_THAT([&] { check_on_device(point, 2, code_of("rows.cu", source)); },
              ThrowsMessage<plugin::Skip>(
                  testing::ContainsRegex("[0-9]+ registers, .* instructions in all. Not run: ")));
  EXPECT_THAT(
      [&] {
        check_on_device(point, 2, code_of("rows.cu", with_change(source, "result[j] = 0", "result[k] = 0")));
      },
      ThrowsMessage<BuildFailure>(HasSubstr("rows.cu(5)")));
}

}  // namespace
}  // namespace mulbench::multiprecision
