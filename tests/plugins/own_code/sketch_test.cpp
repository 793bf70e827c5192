// A sketch's firmware on simavr's own chips, which have Timer1 and a UART.
#include <avr_uart.h>
#include <fmt/core.h>
#include <sim_avr.h>

#include "engine/avr/image.h"
#include "tests/plugins/own_code/kernels.h"

namespace mulbench::multiprecision {
namespace {

using Files = std::map<std::string, std::string>;

std::string serial_output(const std::filesystem::path& elf, const std::string& chip) {
  constexpr avr_cycle_count_t kCycleLimit = 100'000'000;
  // simavr cannot free all of a chip, so each stays within a leak checker's sight.
  static auto* const boards = new std::vector<avr_t*>;
  avr_t* board = boards->emplace_back(avr_make_mcu_by_name(chip.c_str()));
  avr_init(board);
  for (avr::Segment& segment : avr::load_elf(elf).flash) {
    avr_loadcode(board, segment.bytes.data(), segment.bytes.size(), segment.address);
  }
  uint32_t no_echo_and_no_sleep = 0;
  avr_ioctl(board, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_and_no_sleep);
  std::string output;
  avr_irq_register_notify(
      avr_io_getirq(board, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
      [](avr_irq_t* /*irq*/, uint32_t letter, void* text) {
        *static_cast<std::string*>(text) += static_cast<char>(letter);
      },
      &output);
  while (board->cycle < kCycleLimit && avr_run(board) == cpu_Running) {
  }
  return output;
}

class Sketch : public OwnKernel {
 protected:
  // With the Arduino tools' options.
  std::string printed(const Files& files, const std::string& chip) {
    for (const auto& [name, text] : files) {
      folder_.write(name, text);
    }
    test::run_tool(
        {"avr-g++", "-mmcu=" + chip, "-Os", "-flto", "-std=gnu++11", "-Wall", "-Wextra", "-Werror",
         "-Wl,--gc-sections", std::string("-I") + MULBENCH_SOURCE + "/tests/plugins/own_code/arduino",
         folder_ / "mulbench_kernel.S", "-x", "c++", folder_ / "sketch.ino", "-o", folder_ / "sketch.elf"});
    return serial_output(folder_ / "sketch.elf", chip);
  }

  void expect_our_cycles(const Point& at, const std::optional<UserCode>& own = std::nullopt) {
    const std::string& chip = plugin::name_at(at, "target");
    EXPECT_EQ(printed(study_.sketch(at, {.seed = 1, .code = own}), chip),
              fmt::format("\r\nstudy,target,operation,strategy,bits,metric,value,unit,source\r\n"
                          "multiprecision,{},{},tuned,{},cycles,{},cycles,Timer1 on a board\r\n",
                          chip, plugin::name_at(at, "operation"), plugin::integer_at(at, "bits"),
                          measure(at, own)["cycles"]));
  }
};

TEST_F(Sketch, ItPrintsOurCyclesForOurKernels) {
  expect_our_cycles(point(160, "square", "atmega328p"));
  expect_our_cycles(point(256, "multiply", "atmega328p"));
  expect_our_cycles(point(160, "square", "atmega2560"));
  expect_our_cycles(point(192, "montgomery", "atmega328p"));
}

TEST_F(Sketch, ItCountsPastTheTimersSixteenBits) {
  const Point at = point(768, "multiply", "atmega328p");
  const UserCode rows = code("rows.c", kRowsInC);
  ASSERT_GT(measure(at, rows)["cycles"], 2 * 65536);
  expect_our_cycles(at, rows);
}

TEST_F(Sketch, ItTakesAssemblyWithIncludesAndMovableMachineCode) {
  const Point at = point(96, "square", "atmega328p");
  folder_.write("inner.S", kept(at));
  expect_our_cycles(at, code("outer.S", ".include \"inner.S\"\n"));
  expect_our_cycles(at, code("mine.S", example_));
  expect_our_cycles(at, linked("fixed.S", kept(at), "atmega328p"));
}

TEST_F(Sketch, AWrongResultOnTheBoardPrintsNoTable) {
  Files files = study_.sketch(point(32, "square", "atmega328p"), {.code = code("mine.S", example_)});
  std::string& kernel = files.at("mulbench_kernel.S");
  kernel.replace(kernel.find("st X, r18"), 9, "st X, r21");
  EXPECT_EQ(printed(files, "atmega328p"),
            "\r\nWrong result: byte 7 differs for input 2 of mulbench_point.h\r\n");
}

TEST_F(Sketch, WhatCannotWorkOnABoardIsRefused) {
  EXPECT_ERROR(std::runtime_error, study_.sketch(point(64, "square", "atxmega256a3bu"), {}), "no Timer1");
  EXPECT_ERROR(std::runtime_error, study_.sketch(point(512, "multiply", "atmega328p"), {}), "flash");
  EXPECT_ERROR(std::runtime_error,
               study_.sketch(point(64), {.code = linked("rows.c", kRowsInC, "atmega128")}),
               "Give its source instead");
  EXPECT_THROW(study_.sketch(point(64), {.code = code("idle.S", ".global f\nf: ret\n")}),
               plugin::WrongResult);
  EXPECT_ERROR(std::runtime_error, printed(study_.sketch(point(64), {}), "atmega328p"),
               "This sketch is for the atmega128");
}

}  // namespace
}  // namespace mulbench::multiprecision
