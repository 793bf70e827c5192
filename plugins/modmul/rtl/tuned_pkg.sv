package tuned_pkg;

  // What the multiplier does in a cycle. The adder takes up its product in the next.
  typedef enum logic [3:0] {
    Idle,
    Seed,      // no pass: the first guess at mu
    Single,    // x1 * y0, the whole product up to 256 bits
    High,      // x1 * y1, whose top 261 bits are h
    Low,       // x0 * y0
    Cross,     // (x0 + x1) * (y0 + y1)
    FoldHigh,  // h * K1
    FoldLow,   // h * K0
    Estimate,  // (R >> 519) * mu, whose top 263 bits are q
    TakeLow,   // q * M0
    TakeHigh,  // q * M1
    Finish     // no pass: the adder takes up the last product, and no other has begun
  } pass_e;

endpackage
