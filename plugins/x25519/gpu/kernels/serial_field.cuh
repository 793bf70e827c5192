// The thesis's field arithmetic (section 4.2): one thread works through all ten limbs.
// add() and subtract() take carried numbers and give loose ones. Products take loose and give carried.

#if defined(INLINE_OFF)
#define FIELD_OPERATION CALLED
#elif defined(INLINE_COMPILER)
#define FIELD_OPERATION MAYBE_INLINED
#else
#define FIELD_OPERATION INLINED
#endif

typedef Limbs Element;

INLINED Element load_element(Task task, u32 operand, u32 top_mask) {
  Element value;
  UNROLLED for (int i = 0; i < 10; ++i) {
    value.limb[i] = load_limb(task, operand, top_mask, i);
  }
  return value;
}

INLINED Element small_element(Task task, u32 value) {
  const Element element = {{value}};
  return element;
}

INLINED void store_product(Task task, Element product) {
  store_residue(task, pack_limbs(product));
}

FIELD_OPERATION Element add(Element a, Element b) {
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    a.limb[i] += b.limb[i];
  }
  return a;
}

FIELD_OPERATION Element subtract(Element a, Element b) {
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    a.limb[i] += limb_of_2p(i) - b.limb[i];
  }
  return a;
}

// Column i + 10 of a product weighs 2^255 times as much as column i.
INLINED Element reduce(const u64 product[19]) {
  Columns folded;
  LIMB_LOOP for (int i = 0; i < 9; ++i) {
    folded.column[i] = product[i] + 19 * product[i + 10];
  }
  folded.column[9] = product[9];
  return carry_columns(folded);
}

FIELD_OPERATION Element multiply(Element a, Element b) {
  u64 product[19] = {0};
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    LIMB_LOOP for (int j = 0; j < 10; ++j) {
      // The weights of two odd limbs were each rounded up by half a bit, so their product counts double.
      product[i + j] += (u64)(a.limb[i] << (i & j & 1)) * b.limb[j];
    }
  }
  return reduce(product);
}

FIELD_OPERATION Element square(Element a) {
  u64 product[19] = {0};
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    LIMB_LOOP for (int j = i; j < 10; ++j) {
      const int doublings = (i & j & 1) + (i != j);
      product[i + j] += (u64)(a.limb[i] << doublings) * a.limb[j];
    }
  }
  return reduce(product);
}

// a * factor + addend, for a factor below 2^17.
FIELD_OPERATION Element scale_and_add(Element a, u32 factor, Element addend) {
  Columns sums;
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    sums.column[i] = (u64)a.limb[i] * factor + addend.limb[i];
  }
  return carry_columns(sums);
}

// `swap` is 0 or 1.
INLINED void swap_if(u32 swap, Element* a, Element* b) {
#ifdef SWAP_BRANCHING
  // As in the thesis's Algorithm 11. Threads with different keys part ways here, and time may tell the key.
  if (swap) {
    KEEP_BRANCH();
    const Element old_a = *a;
    *a = *b;
    *b = old_a;
  }
#else
  LIMB_LOOP for (int i = 0; i < 10; ++i) {
    const u32 difference = (a->limb[i] ^ b->limb[i]) & (0 - swap);
    a->limb[i] ^= difference;
    b->limb[i] ^= difference;
  }
#endif
}
