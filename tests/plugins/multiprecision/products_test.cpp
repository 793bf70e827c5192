// Every kernel against OpenSSL.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "engine/avr/kernel_runner.h"
#include "engine/hex.h"
#include "tests/plugins/multiprecision/points.h"

namespace mulbench::multiprecision {
namespace {

// The largest kernels fit no real chip, and are still checked.
constexpr avr::Chip kRoomyChip{"roomy", "", 0x80000, 0x200, 0xaff};

class Bench {
 public:
  explicit Bench(const Point& point, const avr::Chip& chip = kRoomyChip)
      : kernel(generate_kernel(point, chip)), runner(chip, {{{0, kernel.program.machine_code()}}}, 0, 1) {}

  bool agrees(const Operands& input) {
    const bool square = kernel.shape.is_square();
    const avr::KernelCall call = runner.run(input.a, square ? Bytes{} : input.b, 2 * input.a.size());
    cycles = call.profile.cycles;
    return call.result == expected_product(input.a, square ? input.a : input.b);
  }

  void expect_right_and_constant_time() {
    for (const Operands& input : test_operands(kernel.shape.bytes, kernel.shape.bytes)) {
      ASSERT_TRUE(agrees(input)) << "a=" << hex_of_integer(input.a) << " b=" << hex_of_integer(input.b);
    }
    EXPECT_FALSE(runner.cycles_depend_on_input());
    EXPECT_EQ(cycles, kernel.program.straight_line_cycles(runner.simulator().chip()));
  }

  Kernel kernel;
  avr::KernelRunner runner;
  int64_t cycles = 0;
};

// Runs of equal bytes make long carry chains, which uniform bytes almost never do.
rc::Gen<Bytes> edge_heavy_integer(int bytes) {
  return rc::gen::exec([bytes] {
    Bytes integer;
    while (std::ssize(integer) < bytes) {
      const auto byte = *rc::gen::oneOf(rc::gen::element<uint8_t>(0, 1, 0x7f, 0x80, 0xfe, 0xff, 0xff),
                                        rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>()));
      integer.insert(integer.end(), *rc::gen::element(1, 1, 1, 2, 3, bytes / 4, bytes / 2), byte);
    }
    integer.resize(bytes);
    return integer;
  });
}

class EveryKernel : public testing::TestWithParam<std::pair<std::string, std::string>> {
 protected:
  static Point point_at(int bits) { return point_of(GetParam().first, GetParam().second, bits); }
};

TEST_P(EveryKernel, AgreesWithOpenSslAtEverySize) {
  for (int bits = kBitStep; bits <= kMaxAvrBits; bits += kBitStep) {
    SCOPED_TRACE(bits);
    Bench bench(point_at(bits));
    bench.expect_right_and_constant_time();
    EXPECT_TRUE(rc::check(
        [&] { RC_ASSERT(bench.agrees({*edge_heavy_integer(bits / 8), *edge_heavy_integer(bits / 8)})); }));
  }
}

TEST_P(EveryKernel, RunsOnEveryChip) {
  for (const avr::Chip& chip : avr::chips()) {
    SCOPED_TRACE(chip.name);
    Bench(point_at(288), chip).expect_right_and_constant_time();
  }
}

TEST_P(EveryKernel, EachMulNamesItsBytes) {
  const int bytes = 12;
  // In a loop or a subroutine, one mul serves many bytes.
  const Kernel kernel =
      generate_kernel(overridden(point_at(8 * bytes), {{kFlashLimitAxis, kMaxFlashLimit}}), kRoomyChip);
  // Running the kernel shows whether the registers of each mul hold the bytes that it names.
  avr::KernelRunner runner(kRoomyChip, {{{0, kernel.program.machine_code()}}}, 0, 1);
  Operands input;
  for (int index = 0; index < bytes; ++index) {
    input.a.push_back(10 + index);
    input.b.push_back(100 + index);
  }
  int named = 0;
  const auto check = [&](uint32_t address, int64_t) {
    const avr::Line& line = kernel.program.lines.at(address / 2);
    ASSERT_EQ(line.product.has_value(), line.instruction.op == avr::Op::Mul);
    if (line.product && line.product->first.region != avr::Region::Scratch) {
      const auto byte = [&](avr::Address at) {
        return (at.region == avr::Region::A ? input.a : input.b).at(at.offset);
      };
      const auto registers = runner.simulator().registers();
      EXPECT_EQ(registers[0] + 256 * registers[1], byte(line.product->first) * byte(line.product->second));
      ++named;
    }
  };
  runner.run(input.a, input.b, 2 * input.a.size(), {.observer = check});
  EXPECT_GE(named, 42);  // two 6-byte squares, the fewest of any strategy
}

INSTANTIATE_TEST_SUITE_P(Multiprecision, EveryKernel, testing::ValuesIn(kernel_kinds()),
                         [](const auto& kind) {
                           std::string name = kind.param.first + "_" + kind.param.second;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

void expect_right_at_every_size(const std::string& strategy, const std::string& axis, int value,
                                int bit_step) {
  for (const char* operation : {"square", "multiply"}) {
    for (int bits = bit_step; bits <= kMaxAvrBits; bits += bit_step) {
      SCOPED_TRACE(testing::Message() << operation << " bits=" << bits << " " << axis << "=" << value);
      Bench(overridden(point_of(operation, strategy, bits), {{axis, value}}))
          .expect_right_and_constant_time();
    }
  }
}

class OtherBlockWidths : public testing::TestWithParam<int> {};
TEST_P(OtherBlockWidths, AgreeWithOpenSslAtEverySize) {
  expect_right_at_every_size("hybrid", "block_width", GetParam(), kBitStep);
}
INSTANTIATE_TEST_SUITE_P(Multiprecision, OtherBlockWidths, testing::Range(1, 6));

class DeeperKaratsuba : public testing::TestWithParam<int> {};
TEST_P(DeeperKaratsuba, AgreesWithOpenSslAtEverySize) {
  expect_right_at_every_size("karatsuba", "levels", GetParam(), 8 << GetParam());
}
INSTANTIATE_TEST_SUITE_P(Multiprecision, DeeperKaratsuba, testing::Range(2, 5));

// From the fastest down to the smallest, each with one byte less than the one before took.
TEST(CompactKernels, AgreeWithOpenSsl) {
  for (const auto& [bits, chip] : {std::pair{64, "atmega128"},
                                   {224, "atmega328p"},
                                   {256, "atxmega256a3bu"},
                                   {384, "atmega2560"},
                                   {1024, "atmega2560"}}) {
    for (const char* operation : {"square", "multiply"}) {
      int kernels = 0;
      for (int64_t limit = kMaxFlashLimit;; ++kernels) {
        SCOPED_TRACE(testing::Message() << operation << " bits=" << bits << " flash_limit=" << limit);
        try {
          Bench bench(overridden(point_of(operation, "compact", bits), {{kFlashLimitAxis, limit}}),
                      avr::chip_named(chip));
          bench.expect_right_and_constant_time();
          limit = std::ssize(bench.kernel.program.machine_code()) - 1;
        } catch (const plugin::Skip&) {
          EXPECT_LT(limit, 160);
          break;
        }
      }
      EXPECT_GE(kernels, 3);
    }
  }
}

// Shows that the inputs are strong enough: with any one carry dropped, the oracle notices.
TEST(TestOperands, CatchADroppedCarry) {
  const Kernel kernel = generate_kernel(point_of("multiply", "schoolbook", 64), kRoomyChip);
  int mutants = 0;
  for (size_t index = 0; index < kernel.program.lines.size(); ++index) {
    if (kernel.program.lines[index].instruction.op != avr::Op::Adc) {
      continue;
    }
    avr::Program mutant = kernel.program;
    mutant.lines[index].instruction.op = avr::Op::Add;
    avr::KernelRunner runner(kRoomyChip, {{{0, mutant.machine_code()}}}, 0, 1);
    const auto check_all = [&] {
      for (const Operands& input : test_operands(8, 1)) {
        check_product(input.a, input.b, runner.run(input.a, input.b, 16).result);
      }
    };
    EXPECT_THROW(check_all(), plugin::WrongResult) << "line " << index;
    ++mutants;
  }
  EXPECT_EQ(mutants, 112);
}

TEST(Oracle, KeepsTheInputAndNamesTheFirstWrongByte) {
  EXPECT_EQ(hex_of_integer(expected_product(integer_from_hex("ffff"), integer_from_hex("0102"))), "101fefe");
  try {
    check_product({0xff, 0xff}, {}, {0x01, 0x00, 0xff, 0xff});
    FAIL() << "accepted a wrong square";
  } catch (const plugin::WrongResult& wrong) {
    EXPECT_THAT(wrong.what(), testing::HasSubstr("byte 2"));
    EXPECT_EQ(wrong.evidence, (Facts{{"a", "ffff"}, {"expected", "fffe0001"}, {"result", "ffff0001"}}));
  }
}

}  // namespace
}  // namespace mulbench::multiprecision
