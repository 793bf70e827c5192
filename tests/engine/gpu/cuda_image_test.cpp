#include "engine/gpu/cuda_image.h"

#include <array>

#include <gmock/gmock.h>

#include "engine/gpu/elf_records.h"

namespace mulbench::gpu {
namespace {

using namespace std::string_literals;

std::string bytes_of(const auto& record) {
  return {reinterpret_cast<const char*>(&record), sizeof record};
}

// An ELF file whose kernel `k` has instructions with these low words.
std::string cubin_with(const std::vector<uint64_t>& instructions) {
  const std::string names = "\0.text.k\0"s;
  std::string code;
  for (const uint64_t instruction : instructions) {
    code += bytes_of(std::array<uint64_t, 2>{instruction, 0});
  }
  const ElfHeader header{.identity = {'\x7f', 'E', 'L', 'F'},
                         .sections_at = sizeof(ElfHeader),
                         .section_bytes = sizeof(ElfSection),
                         .section_count = 2};
  const size_t data = sizeof header + 2 * sizeof(ElfSection);
  return bytes_of(header) + bytes_of(ElfSection{.offset = data, .size = names.size()}) +
         bytes_of(ElfSection{.name = 1, .offset = data + names.size(), .size = code.size()}) + names + code;
}

// Both of a fat binary's headers start with this.
std::string record(uint32_t first, uint32_t second, const std::string& payload) {
  return bytes_of(first) + bytes_of(second) + bytes_of(uint64_t{payload.size()}) + payload;
}

std::string entry(uint32_t kind, uint32_t architecture, const std::string& payload) {
  return record(kind, 32, payload).insert(16, bytes_of(std::array<uint32_t, 4>{0, 0, 0, architecture}));
}

std::string fat_binary_with(const std::string& entries) {
  return record(0xba55ed50, 0x00100001, entries);
}

TEST(CudaImage, CountsInstructionsWithoutThePadding) {
  constexpr uint64_t kNop = 0x7918;
  constexpr uint64_t kExit = 0x794d;
  EXPECT_EQ(sass_instructions(cubin_with({kExit, kNop, kExit, kNop, kNop}), "k"), 3);
}

// A branch of -3 instructions, as nvdisasm reads it, and the one to itself that ends a kernel.
TEST(CudaImage, FindsTheLengthsOfLoops) {
  EXPECT_THAT(sass_loops(cubin_with({1, 1, 1, 0xfffffffc00f47947, 1, 0xfffffffc00fc7947}), "k"),
              testing::ElementsAre(3));
}

TEST(CudaImage, FindsEachPayload) {
  const std::string fat_binary =
      fat_binary_with(entry(2, 80, "older") + entry(2, 90, "machine") + entry(1, 75, "text\0\0\0"s));
  EXPECT_THAT(architectures_in(fat_binary), testing::ElementsAre(80, 90));
  EXPECT_EQ(ptx_of(fat_binary), "text");
  EXPECT_EQ(cubin_of(fat_binary), "machine");
}

TEST(CudaImage, RefusesWhatItCannotRead) {
  const std::string cubin = cubin_with({1, 2});
  EXPECT_THROW(sass_instructions(cubin, "other"), std::runtime_error);
  EXPECT_THROW(sass_instructions(cubin.substr(0, cubin.size() - 1), "k"), std::runtime_error);
  EXPECT_THROW(sass_instructions("", "k"), std::runtime_error);
  EXPECT_THROW(ptx_of(cubin), std::runtime_error);
  EXPECT_THROW(ptx_of(fat_binary_with(entry(2, 90, "machine"))), std::runtime_error);
  EXPECT_THROW(ptx_of(fat_binary_with(record(2, 0, ""))), std::runtime_error);
}

TEST(CudaImage, ReadsEachKernelsOwnResources) {
  constexpr std::string_view kReport = R"(
ptxas info    : Compiling entry function 'big_one' for 'sm_90'
ptxas info    : Function properties for big_one
    40 bytes stack frame, 12 bytes spill stores, 20 bytes spill loads
ptxas info    : Used 255 registers, used 0 barriers
ptxas info    : Function properties for callee
    0 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads
ptxas info    : Compiling entry function 'big' for 'sm_90'
ptxas info    : Function properties for big
    8 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 42 registers
)";
  EXPECT_THAT(resources_of(kReport, "big_one"), testing::FieldsAre(255, 40, 40));
  EXPECT_THAT(resources_of(kReport, "big"), testing::FieldsAre(42, 0, 8));
  EXPECT_THROW(resources_of(kReport, "callee"), std::runtime_error);
  EXPECT_THROW(resources_of("Compiling entry function 'k'\nUsed 8 registers", "k"), std::runtime_error);
}

}  // namespace
}  // namespace mulbench::gpu
