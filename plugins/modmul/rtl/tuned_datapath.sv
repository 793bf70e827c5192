// M and x = a are shifted up until M has 521 bits, and the result is shifted back, so that every slice is
// fixed. y = b is not shifted. A value is v0 + v1 * 2^258, and m = M / 2^521 lies in [1/2, 1).
//
// The numbers here are for H = 258. All of them move with it, and the bounds hold for any H.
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
module tuned_datapath #(
    parameter int H = 258,
    parameter int Multiplier = 0,
    parameter int RowBits = H + 6
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             enable_i,
    input  tuned_pkg::pass_e pass_i,
    input  tuned_pkg::pass_e previous_i,   // the pass whose product is in P
    input  logic [3:0]       rounds_i,     // of the set-up that are left
    input  logic [8:0]       shift_i,      // that fills the modulus's bits
    input  logic [2*H+4:0]   modulus_i,
    input  logic             load_i,
    input  logic [2*H+4:0]   a_i,
    input  logic [2*H+4:0]   b_i,
    output logic             pass_ends_o,
    output logic [2*H+4:0]   result_o,     // in the cycle after TakeHigh
    // The blocks that are at work.
    output logic             multiplier_o,
    output logic             adder_o,
    output logic             side_adder_o
);

  localparam int N = 2 * H + 5;  // 521
  localparam int F = H + 6;  // 264, of the multiplier
  localparam int RBits = N + F - 2;  // 783

  logic [F-1:0] x1_q, y1_q;  // later the sums of the limbs
  logic [F-2:0] x0_q;  // later h, and then q
  logic [H-1:0] y0_q;
  logic [F-1:0] mu_q;
  logic [2*F-1:0] p_q;
  logic [RBits-1:0] r_q;
  logic [N-1:0] m_q, k_q, x;

  // No operands come during the set-up, so the modulus borrows their shifter.
  assign x = (pass_i == tuned_pkg::Seed ? modulus_i : a_i) << shift_i;

  // The multiplier. What the previous pass made comes straight from P.
  logic [F-1:0] left, right;
  logic [F-2:0] top;  // h after High, q after Estimate
  logic multiplies;

  assign top = p_q[2*F-1:F+1];

  always_comb begin
    if (previous_i == tuned_pkg::Single) left = p_q[N-2-H+:F];
    else if (previous_i == tuned_pkg::Estimate) left = {1'b0, top};
    else if (pass_i == tuned_pkg::Estimate) left = r_q[N-2+:F];
    else if (pass_i == tuned_pkg::Single || pass_i == tuned_pkg::High) left = x1_q;
    else if (pass_i == tuned_pkg::Cross) left = x1_q;
    else left = {1'b0, x0_q};

    multiplies = 1'b1;
    right = mu_q;
    case (pass_i)
      tuned_pkg::Single, tuned_pkg::Low: right = F'(y0_q);
      tuned_pkg::High, tuned_pkg::Cross: right = y1_q;
      tuned_pkg::FoldHigh: right = F'(k_q[N-1:H]);
      tuned_pkg::FoldLow: right = F'(k_q[H-1:0]);
      tuned_pkg::TakeLow: right = F'(m_q[H-1:0]);
      tuned_pkg::TakeHigh: right = F'(m_q[N-1:H]);
      tuned_pkg::Estimate: ;
      default: multiplies = 1'b0;
    endcase
  end

  assign multiplier_o = multiplies && (enable_i || !pass_ends_o);

  tuned_multiplier #(
      .Width  (F),
      .RowBits(RowBits < F ? RowBits : F),
      .Kind   (Multiplier)
  ) u_multiplier (
      .clk_i,
      .rst_ni,
      .active_i (multiplies),
      .enable_i,
      .a_i      (left),
      .b_i      (right),
      .done_o   (pass_ends_o),
      .product_o(p_q)
  );

  logic [RBits-1:0] sum;
  logic accumulates;

  tuned_accumulator #(
      .H(H)
  ) u_accumulator (
      .pass_i  (previous_i),
      .p_i     (p_q),
      .r_i     (r_q),
      .active_o(accumulates),
      .sum_o   (sum)
  );

  assign adder_o = enable_i && accumulates;

  logic [N-1:0] reduced;
  logic subtracted;

  modmul_corrector #(
      .Bits (N),
      .Block(48)
  ) u_corrector (
      .value_i     (sum[N:0]),
      .modulus_i   (m_q),
      .subtracted_o(subtracted),
      .value_o     (reduced)
  );

  assign result_o = reduced >> shift_i;

  logic refines_mu, ends_mu, ends_k;

  assign refines_mu = enable_i && pass_i == tuned_pkg::TakeLow && rounds_i > 4'd1;
  assign ends_mu = pass_i == tuned_pkg::Finish && rounds_i == 4'd2;
  assign ends_k = pass_i == tuned_pkg::Finish && rounds_i == 4'd1;
  assign side_adder_o = (enable_i && pass_i == tuned_pkg::Low) || refines_mu || ends_mu;

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      {x1_q, x0_q} <= {1'b0, x[N-1:H], (F - 1)'(x[H-1:0])};
      {y1_q, y0_q} <= {1'b0, b_i};
    end else if (enable_i && pass_i == tuned_pkg::Low) begin
      x1_q <= x1_q + F'(x0_q);
      y1_q <= y1_q + F'(y0_q);
      x0_q <= top;
    end else if (enable_i && pass_i == tuned_pkg::TakeLow) begin
      x0_q <= top;
    end

    if (pass_i == tuned_pkg::Seed) mu_q <= F'(1) << F - 1;
    else if (refines_mu || (ends_mu && subtracted)) mu_q <= mu_q + (refines_mu ? F'(top) : F'(1));

    if (ends_mu) r_q <= RBits'(1) << RBits - 2;
    else if (pass_i == tuned_pkg::Seed) r_q <= ~{x[N-2:0], (F - 1)'(0)};
    else if (adder_o) r_q <= sum;

    if (ends_k) k_q <= reduced;
    if (pass_i == tuned_pkg::Seed) m_q <= x;
  end

endmodule
