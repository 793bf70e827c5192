// M and x = a are shifted up until M has 521 bits, and the result is shifted back, so that every slice is
// fixed. y = b is not shifted. A value is v0 + v1 * 2^258, and m = M / 2^521 lies in [1/2, 1).
//
// Fold. The bits of x1 * y1 that weigh 2^781 and more, h, are replaced by h * K, where K = 2^781 mod M.
// That leaves R < (1 + m/2 + 2m^3) * 2^781 < 2^783, whose quotient by M fits one pass.
//
// Estimate. With mu = (2^784 - 1) / M, q = (R >> 519) * mu >> 265. It reads R before h * K0 has arrived, so
// that the multiplier need not wait. Before it is rounded down, q is short of R / M by less than
//     1/4m (the low bits of R)  +  m/4 (h * K0)  +  (1 + m/2 + 2m^3)/8 (the fraction of mu)  <=  15/16,
// so R - q * M < 2M, and one correction is enough.
//
// Set-up. From mu = 2^263, each round keeps R = 2^784 - 1 - mu * M and adds q to mu. That is Newton's
// iteration: the relative error, at most 1/2, is squared. After nine rounds R < 2M, and one correction makes
// mu exact. A tenth round reduces R = 2^781 to K.
module tuned_datapath (
    input  logic                           clk_i,
    input  logic                           enable_i,
    input  tuned_pkg::pass_e               pass_i,
    input  tuned_pkg::pass_e               previous_i,  // the pass whose product is in P
    input  logic [3:0]                     rounds_i,    // of the set-up that are left
    input  modmul_pkg::size_e              size_i,
    input  logic [modmul_pkg::MaxBits-1:0] modulus_i,   // shifted up
    input  logic                           load_i,
    input  logic [modmul_pkg::MaxBits-1:0] a_i,
    input  logic [modmul_pkg::MaxBits-1:0] b_i,
    output logic [modmul_pkg::MaxBits-1:0] result_o,    // in the cycle after TakeHigh
    // The blocks that are at work.
    output logic                           multiplier_o,
    output logic                           adder_o,
    output logic                           side_adder_o
);

  localparam int MaxBits = modmul_pkg::MaxBits;
  localparam int H = 258;
  localparam int RBits = 783;

  logic [263:0] x1_q, y1_q;  // later the sums of the limbs
  logic [262:0] x0_q;  // later h, and then q
  logic [H-1:0] y0_q;
  logic [263:0] mu_q;
  logic [527:0] p_q;
  logic [RBits-1:0] r_q;
  logic [MaxBits-1:0] k_q, x;

  modmul_align u_align (
      .size_i,
      .value_i(a_i),
      .value_o(x)
  );

  // The multiplier. What the previous pass made comes straight from P.
  logic [263:0] left, right;
  logic [262:0] top;  // h after High, q after Estimate

  assign top = p_q[527:265];

  always_comb begin
    if (previous_i == tuned_pkg::Single) left = p_q[519-H+:264];
    else if (previous_i == tuned_pkg::Estimate) left = {1'b0, top};
    else if (pass_i == tuned_pkg::Estimate) left = r_q[519+:264];
    else if (pass_i == tuned_pkg::Single || pass_i == tuned_pkg::High) left = x1_q;
    else if (pass_i == tuned_pkg::Cross) left = x1_q;
    else left = {1'b0, x0_q};

    multiplier_o = enable_i;
    right = mu_q;
    case (pass_i)
      tuned_pkg::Single, tuned_pkg::Low: right = 264'(y0_q);
      tuned_pkg::High, tuned_pkg::Cross: right = y1_q;
      tuned_pkg::FoldHigh: right = 264'(k_q[MaxBits-1:H]);
      tuned_pkg::FoldLow: right = 264'(k_q[H-1:0]);
      tuned_pkg::TakeLow: right = 264'(modulus_i[H-1:0]);
      tuned_pkg::TakeHigh: right = 264'(modulus_i[MaxBits-1:H]);
      tuned_pkg::Estimate: ;
      default: multiplier_o = 1'b0;
    endcase
  end

  modmul_multiplier u_multiplier (
      .clk_i,
      .enable_i (multiplier_o),
      .a_i      (left),
      .b_i      (right),
      .product_o(p_q)
  );

  logic [RBits-1:0] sum;
  logic accumulates;

  tuned_accumulator u_accumulator (
      .pass_i  (previous_i),
      .p_i     (p_q),
      .r_i     (r_q),
      .active_o(accumulates),
      .sum_o   (sum)
  );

  assign adder_o = enable_i && accumulates;

  logic [MaxBits-1:0] reduced;
  logic subtracted;

  modmul_corrector #(
      .Block(48)
  ) u_corrector (
      .value_i     (sum[MaxBits:0]),
      .modulus_i,
      .subtracted_o(subtracted),
      .value_o     (reduced)
  );

  always_comb begin
    case (size_i)
      modmul_pkg::Bits192: result_o = reduced >> (521 - 192);
      modmul_pkg::Bits224: result_o = reduced >> (521 - 224);
      modmul_pkg::Bits256: result_o = reduced >> (521 - 256);
      modmul_pkg::Bits384: result_o = reduced >> (521 - 384);
      default: result_o = reduced;
    endcase
  end

  // The core waits only in the cycle after TakeHigh, when P and R are all that would change.
  logic refines_mu, ends_mu, ends_k;

  assign refines_mu = pass_i == tuned_pkg::TakeLow && rounds_i > 4'd1;
  assign ends_mu = pass_i == tuned_pkg::Finish && rounds_i == 4'd2;
  assign ends_k = pass_i == tuned_pkg::Finish && rounds_i == 4'd1;
  assign side_adder_o = pass_i == tuned_pkg::Low || refines_mu || ends_mu;

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      {x1_q, x0_q} <= {1'b0, x[MaxBits-1:H], 263'(x[H-1:0])};
      {y1_q, y0_q} <= {1'b0, b_i};
    end else if (pass_i == tuned_pkg::Low) begin
      x1_q <= x1_q + 264'(x0_q);
      y1_q <= y1_q + 264'(y0_q);
      x0_q <= top;
    end else if (pass_i == tuned_pkg::TakeLow) begin
      x0_q <= top;
    end

    if (pass_i == tuned_pkg::Seed) mu_q <= 264'd1 << 263;
    else if (refines_mu || (ends_mu && subtracted)) mu_q <= mu_q + (refines_mu ? 264'(top) : 264'd1);

    if (ends_mu) r_q <= 783'd1 << 781;
    else if (pass_i == tuned_pkg::Seed) r_q <= ~{modulus_i[MaxBits-2:0], 263'b0};
    else if (adder_o) r_q <= sum;

    if (ends_k) k_q <= reduced;
  end

endmodule
