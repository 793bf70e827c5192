// The two operations for a team of four. Only the ladder's steps have work for more than one lane.

INLINED void start_ladder(Task task) {
  if (task.active && task.lane == 0) {
    const Element u = load_element(task, kSecondOperand, LOW_255_BITS);
    write_slot(task, kX1, u);
    write_slot(task, kA24, small_element(task, 121665));
    write_slot(task, kX2, small_element(task, 1));
    write_slot(task, kZ2, small_element(task, 0));
    write_slot(task, kX3, u);
    write_slot(task, kZ3, small_element(task, 1));
  }
}

INLINED void finish_ladder(Task task) {
  if (task.active && task.lane == 0) {
    store_product(task, multiply(read_slot(task, kX2), invert(read_slot(task, kZ2))));
  }
}

INLINED void run_scalar_multiply(Task task) {
  start_ladder(task);
  BARRIER();

  // As in ladder.cuh, each swap also undoes the one before.
  u32 previous = 0;
  ROLLED for (int i = 254; i >= 0; --i) {
    const u32 bit = scalar_bit(task, i);
    four_lane_step(task, bit ^ previous);
    previous = bit;
  }
  finish_ladder(task);
}

// Each multiplication is a round in which three lanes wait.
INLINED void run_field_multiply(Task task, u32 chain) {
  if (task.active && task.lane == 0) {
    write_slot(task, kA, load_element(task, kFirstOperand, ALL_256_BITS));
    write_slot(task, kB, load_element(task, kSecondOperand, ALL_256_BITS));
    ROLLED do {
      multiply_round(task, job(kA, kA, kB), kIdle, kIdle, kIdle);
    }
    while (--chain > 0)
      ;
    store_product(task, read_slot(task, kA));
  }
}
