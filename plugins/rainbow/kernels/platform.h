// All that differs between the chip and the host: where constants lie, and who hashes.
#pragma once

#include <string.h>

#include "plugins/rainbow/kernels/shape.h"

#ifdef __AVR__
#include <avr/pgmspace.h>
#define RAINBOW_TABLE PROGMEM
#define RAINBOW_OUT_OF_LINE __attribute__((noinline))
#else
#define RAINBOW_TABLE
#define RAINBOW_OUT_OF_LINE
#endif

namespace mulbench {
namespace rainbow {
namespace kernels {

// Of at most 55 bytes, which make one block.
void hash_short(const uint8_t* data, uint8_t size, uint8_t* digest);

// The functions here are static so that a file compiled for AVX2 lends none of its code to another.
static inline uint8_t read_byte(const uint8_t* address) {
  return *address;
}

static inline uint32_t read_word(const uint8_t* address) {
  uint32_t word = 0;
  memcpy(&word, address, sizeof word);
  return word;
}

#ifdef __AVR__

using Address = uint32_t;  // anywhere in flash

static inline uint8_t read_byte(Address address) {
  return pgm_read_byte_far(address);
}

static inline uint32_t read_word(Address address) {
  return pgm_read_dword_far(address);
}

static inline void copy_from(Address address, uint8_t* to, uint16_t size) {
  memcpy_PF(to, address, size);
}

static inline uint8_t look_up(const uint8_t* table_entry) {
  return pgm_read_byte(table_entry);
}

static inline Address piece(const Address* index, uint8_t number) {
  return pgm_read_dword(index + number);
}

// Writes a general-purpose I/O register, which the simulator watches as a debugger would.
static inline void enter(Phase phase) {
  asm volatile("out 0, %0" : : "r"(phase) : "memory");
}

#else

using Address = const uint8_t*;

static inline void copy_from(Address address, uint8_t* to, uint16_t size) {
  memcpy(to, address, size);
}

static inline uint8_t look_up(const uint8_t* table_entry) {
  return *table_entry;
}

static inline Address piece(const Address* index, uint8_t number) {
  return index[number];
}

static inline void enter(Phase /*phase*/) {}

#endif

// The address of each piece of a key (the paper's Figure 7).
using Index = const Address*;

// Walks over columns that are dealt evenly among consecutive pieces.
template <uint8_t Height, uint16_t ColumnsPerPiece>
class ColumnWalk {
 public:
  explicit ColumnWalk(Index pieces) : pieces_(pieces) {}

  Address next() {
    if (left_ == 0) {
      column_ = piece(pieces_++, 0);
      left_ = ColumnsPerPiece;
    }
    --left_;
    column_ += Height;
    return column_ - Height;
  }

 private:
  Index pieces_;
  Address column_{};
  uint16_t left_ = 0;
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
