#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mulbench::avr {

// What the simulator needs to know about a microcontroller. Peripherals are not simulated.
struct Chip {
  std::string_view name;  // as avr-gcc's -mmcu spells it
  std::string_view summary;
  uint32_t flash_bytes = 0;
  uint16_t ram_start = 0;
  uint16_t ram_end = 0;  // the last byte
  bool xmega = false;

  // The highest of an XMEGA and of the ATmega128, and an Arduino's.
  [[nodiscard]] double clock_hertz() const { return xmega ? 32e6 : 16e6; }
  [[nodiscard]] int ram_bytes() const { return ram_end - ram_start + 1; }
  [[nodiscard]] bool has_rampz() const { return flash_bytes > 0x10000; }
  [[nodiscard]] bool has_eind() const { return flash_bytes > 0x20000; }
  [[nodiscard]] int return_address_bytes() const { return has_eind() ? 3 : 2; }
  // Whether a data address, with I/O counted from kIoStart, is that of a timer, a port or the like.
  [[nodiscard]] bool is_peripheral(int address) const;
};

// simavr maps I/O after the registers, on every chip.
inline constexpr int kIoStart = 32;
// I/O addresses, as `in` and `out` take them. They are the same on every chip here.
inline constexpr int kIoRampz = 0x3b;
inline constexpr int kIoEind = 0x3c;
inline constexpr int kIoSpLow = 0x3d;
inline constexpr int kIoSpHigh = 0x3e;
inline constexpr int kIoSreg = 0x3f;
// Data addresses.
inline constexpr int kStackPointer = kIoStart + kIoSpLow;
inline constexpr int kStatus = kIoStart + kIoSreg;

// The bits of SREG.
inline constexpr uint8_t kCarry = 1;
inline constexpr uint8_t kZero = 2;
inline constexpr uint8_t kNegative = 4;
inline constexpr uint8_t kOverflow = 8;
inline constexpr uint8_t kSign = 16;
inline constexpr uint8_t kHalfCarry = 32;
inline constexpr uint8_t kTransfer = 64;
inline constexpr uint8_t kLogicFlags = kZero | kNegative | kOverflow | kSign;
inline constexpr uint8_t kShiftFlags = kLogicFlags | kCarry;
inline constexpr uint8_t kSumFlags = kShiftFlags | kHalfCarry;

std::span<const Chip> chips();

// Throws std::invalid_argument for a name that chips() lacks.
const Chip& chip_named(std::string_view name);

}  // namespace mulbench::avr
