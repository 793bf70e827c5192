package choe_shin_pkg;

  // The only lengths of modulus that this core takes.
  typedef enum logic [2:0] {
    Bits192,
    Bits224,
    Bits256,
    Bits384,
    Bits521
  } size_e;

  // Above 256 bits the phases that multiply take five beats. Every other phase takes one.
  typedef enum logic [3:0] {
    Idle,
    // mu = 2^(2n+3) / M by Nikhilam division, the paper's Figure 2. C is the remainder.
    Base,      // B = 2^n - M;  C = 2^(2n+3);  mu = 0
    Divide,    // h * B, where h = C >> n. If h is 0, on to Round
    Gather,    // C = h * B + C mod 2^n;  mu += h
    Round,     // mu += 1 if C >= M
    // The product, Figure 1.
    Product,   // C = a * b
    Estimate,  // q = (C >> n-2) * mu >> n+5, which is C / M or one less
    Multiple,  // q * M
    Subtract,  // A = C - q * M
    Correct    // A, less M if A >= M. The paper prints "add M if negative", which never happens
  } phase_e;

endpackage
