// The kernel, for CUDA and OpenCL alike. The host defines WORDS, LANES, OPERATION_NAME and STRATEGY_NAME, and
// ROLLED_CHAINS for long digits. For a user's function it defines OWN_FUNCTION, and puts their text first.

// Each file builds on those above it.
// clang-format off
#include "engine/gpu/kernels/dialect.cuh"
#include "engine/gpu/kernels/carry_chain.cuh"
#include "team.cuh"
#include "digits.cuh"

#ifdef OPERATION_SQUARE
enum { kSquares = 1 };
#else
enum { kSquares = 0 };
#endif

#if defined(STRATEGY_SCHOOLBOOK) || defined(STRATEGY_KARATSUBA)
#include "schoolbook.cuh"
#endif
#if defined(STRATEGY_COMBA)
#include "comba.cuh"
#elif defined(STRATEGY_KARATSUBA)
#include "karatsuba.cuh"
#elif defined(STRATEGY_TUNED)
#include "tuned.cuh"
#elif defined(STRATEGY_SOS) || defined(STRATEGY_CIOS) || defined(STRATEGY_FIPS)
#include "montgomery_forms.cuh"
#endif
// clang-format on

#ifdef OWN_FUNCTION
INLINED void multiply(Team team, u32 low[kDigit], u32 high[kDigit], const u32 a[kDigit], const u32 b[kDigit],
                      const Modulus* modulus) {
  u32 result[2 * kDigit];
  EACH_WORD for (int k = 0; k < 2 * kDigit; ++k) {
    result[k] = 0xa5a5a5a5u;  // so that a function cannot count on zeros
  }
  OWN_FUNCTION(result, a, b);
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    low[k] = result[k];
    high[k] = result[kDigit + k];
  }
}
#else
#include "across_lanes.cuh"
#endif

// Word w of operation i is at w * count + i, so neighbouring teams read neighbouring words. An operation's
// input is a, then b unless it squares, then any modulus.
INLINED void load_digit(u32 digit[kDigit], GLOBAL const u32* number, u32 count) {
  EACH_WORD for (int k = 0; k < kDigit; ++k) {
    digit[k] = number[(u64)k * count];
  }
}

// One launch does operations `first` to `end` - 1 of a batch of `count`: team t of `teams` takes first + t,
// first + t + teams, and so on. Each makes `chain` products in a row, so that arithmetic is timed and not
// memory. The next a is Montgomery's result, or the exclusive or of a plain product's halves.
KERNEL product(GLOBAL const u32* inputs, GLOBAL u32* results, u32 count, u32 first, u32 end, u32 teams,
               u32 teams_in_block, u32 chain AND_SHARED_WORDS) {
  const u32 place = THREAD_IN_BLOCK / LANES;
  const Team team = {THREAD_IN_BLOCK % LANES, shared_words + place * WORDS};
  const bool has_work = place < teams_in_block && BLOCK_INDEX * teams_in_block + place < teams;
  const u64 number = (u64)WORDS * count;
  // A whole block goes round together. An idle team repeats the block's first operation, and stores nothing.
  ROLLED for (u32 base = first + BLOCK_INDEX * teams_in_block; base < end; base += teams) {
    const bool active = has_work && base + place < end;
    const u64 start = (u64)team.lane * kDigit * count + base + (active ? place : 0);
    u32 a[kDigit];
    u32 b[kDigit];
    u32 low[kDigit] = {0};
    u32 high[kDigit] = {0};
    Modulus modulus;
    load_digit(a, inputs + start, count);
    if (!kSquares) {
      load_digit(b, inputs + number + start, count);
    }
#ifdef OPERATION_MONTGOMERY
    load_digit(modulus.word, inputs + 2 * number + start, count);
    modulus.minus_inverse = 0 - modulus.word[0];  // right to 3 bits, which each of Newton's steps doubles
    UNROLLED for (int round = 0; round < 4; ++round) {
      modulus.minus_inverse *= 2 + modulus.word[0] * modulus.minus_inverse;
    }
#endif
    u32 left = chain;
    ROLLED do {
      multiply(team, low, high, a, kSquares ? a : b, &modulus);
      EACH_WORD for (int k = 0; k < kDigit; ++k) {
        a[k] = low[k] ^ high[k];
      }
    }
    while (--left > 0)
      ;
    if (active) {
      EACH_WORD for (int k = 0; k < kDigit; ++k) {
#ifdef OPERATION_MONTGOMERY
        results[start + (u64)k * count] = high[k];
#else
        results[start + (u64)k * count] = low[k];
        results[number + start + (u64)k * count] = high[k];
#endif
      }
    }
  }
}
