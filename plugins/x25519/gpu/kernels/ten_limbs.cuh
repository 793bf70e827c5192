// The thesis's form of a number: ten limbs of alternately 26 and 25 bits. Limb i weighs 2^ceil(25.5 i).
//
//   carried: each limb fits its width, except that limb 1 may be over by up to 2^18.
//   loose:   each limb is below 3.1 times 2^width, as after one addition or subtraction of carried numbers.
//
// The columns of a product of two loose numbers stay below 2^63.

#if defined(UNROLL_OFF)
#define LIMB_LOOP ROLLED
#elif defined(UNROLL_COMPILER)
#define LIMB_LOOP
#else
#define LIMB_LOOP UNROLLED
#endif

typedef struct {
  u32 limb[10];
} Limbs;

typedef struct {
  u64 column[10];
} Columns;

INLINED u32 limb_width(u32 i) {
  return 26 - (i & 1);
}

INLINED u32 limb_mask(u32 i) {
  return (1u << limb_width(i)) - 1;
}

// A subtraction adds 2p first, so that no limb goes below zero.
INLINED u32 limb_of_2p(u32 i) {
  return 2 * (limb_mask(i) - (i == 0 ? 18 : 0));
}

// Limbs 0 to 8 come out carried. Limb 9 takes bit 255 too, if the mask lets it through, and is then loose.
INLINED u32 load_limb(Task task, u32 operand, u32 top_mask, u32 i) {
  const u32 first_bit = (51 * i + 1) / 2;
  const u32 word = operand + first_bit / 32;
  if (i == 9) {
    return (input_word(task, word) & top_mask) >> (first_bit % 32);
  }
  const u64 window = (u64)input_word(task, word + 1) << 32 | input_word(task, word);
  return (u32)(window >> (first_bit % 32)) & limb_mask(i);
}

// Columns below 2^63 in, a carried number out. What leaves the top comes back times 19, as 2^255 = 19 mod p.
INLINED Limbs carry_columns(Columns sums) {
  Limbs result;
  u64 carry = 0;
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    carry += sums.column[i];
    result.limb[i] = (u32)carry & limb_mask(i);
    carry >>= limb_width(i);
  }
  carry = 19 * carry + result.limb[0];
  result.limb[0] = (u32)carry & limb_mask(0);
  result.limb[1] += (u32)(carry >> limb_width(0));
  return result;
}

// Takes a carried number.
INLINED Words pack_limbs(Limbs value) {
  Words packed;
  u64 pending = 0;
  UNROLLED for (int i = 0; i < 10; ++i) {
    const int first_bit = (51 * i + 1) / 2;
    pending += (u64)value.limb[i] << (first_bit % 32);
    if (first_bit % 32 + limb_width(i) >= 32) {
      packed.word[first_bit / 32] = (u32)pending;
      pending >>= 32;
    }
  }
  packed.word[7] = (u32)pending;
  return packed;
}
