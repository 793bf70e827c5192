// The two operations, over whichever field was included: the thesis's Algorithms 10 and 11.

#ifdef STRATEGY_TEN_LANE
INLINED
#else
WHOLE_OPERATION
#endif
void run_scalar_multiply(Task task) {
  Ladder ladder;
  ladder.x1 = load_element(task, kSecondOperand, LOW_255_BITS);
  ladder.x2 = small_element(task, 1);
  ladder.z2 = small_element(task, 0);
  ladder.x3 = ladder.x1;
  ladder.z3 = small_element(task, 1);

  // Swapping back after one step and again before the next is one swap, by the two bits' difference.
  // A clamped scalar ends in 0, so none is owed at the end.
  u32 previous = 0;
  ROLLED for (int i = 254; i >= 0; --i) {
    const u32 bit = scalar_bit(task, i);
    ladder_step(&ladder, bit ^ previous);
    previous = bit;
  }
  store_product(task, multiply(ladder.x2, invert(ladder.z2)));
}

// a times b to the power `chain`.
INLINED void run_field_multiply(Task task, u32 chain) {
  Element a = load_element(task, kFirstOperand, ALL_256_BITS);
  const Element b = load_element(task, kSecondOperand, ALL_256_BITS);
  ROLLED do {
    a = multiply(a, b);
  }
  while (--chain > 0)
    ;
  store_product(task, a);
}
