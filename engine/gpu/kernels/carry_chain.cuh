// Additions that pass a carry from one to the next. In CUDA the carry is PTX's flag, so chains must not
// overlap; in OpenCL it is a variable. A chain either adds or subtracts, never both.

typedef struct {
  bool started;  // known at compile time, once loops are unrolled
  u32 carry;
} Chain;

INLINED Chain new_chain(void) {
  const Chain chain = {false, 0};
  return chain;
}

// The flag is not trusted across the branches of a rolled loop.
#if defined(__CUDACC__) && !defined(ROLLED_CHAINS)

// `volatile` keeps these in order: the compiler does not know about the flag.
INLINED u32 chain_add(Chain* chain, u32 a, u32 b) {
  u32 sum;
  if (chain->started) {
    asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  } else {
    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  }
  chain->started = true;
  return sum;
}

INLINED u32 chain_subtract(Chain* chain, u32 a, u32 b) {
  u32 difference;
  if (chain->started) {
    asm volatile("subc.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
  } else {
    asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
  }
  chain->started = true;
  return difference;
}

// Adds a * b to two words. ptxas joins the two halves into one wide multiply.
INLINED void chain_add_product(Chain* chain, u32 pair[2], u32 a, u32 b) {
  if (chain->started) {
    asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(pair[0]) : "r"(a), "r"(b));
  } else {
    asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(pair[0]) : "r"(a), "r"(b));
  }
  asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(pair[1]) : "r"(a), "r"(b));
  chain->started = true;
}

#else

INLINED u32 chain_add(Chain* chain, u32 a, u32 b) {
  const u64 sum = (u64)a + b + chain->carry;
  chain->carry = (u32)(sum >> 32);
  return (u32)sum;
}

INLINED u32 chain_subtract(Chain* chain, u32 a, u32 b) {
  const u64 difference = (u64)a - b - chain->carry;
  chain->carry = (u32)(difference >> 63);
  return (u32)difference;
}

INLINED void chain_add_product(Chain* chain, u32 pair[2], u32 a, u32 b) {
  const u64 low = (u64)a * b + pair[0] + chain->carry;  // at most 2^64 - 2^32 + 1
  const u64 high = (low >> 32) + pair[1];
  pair[0] = (u32)low;
  pair[1] = (u32)high;
  chain->carry = (u32)(high >> 32);
}

#endif
