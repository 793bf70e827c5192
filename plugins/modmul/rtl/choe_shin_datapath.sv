// One multiplier with its register P, a wide carry-select adder with its register A, and a side adder.
//
// Above 256 bits a value is v0 + v1 * 2^H. The paper splits at 264 bits, where v0 + v1 can overflow the
// multiplier; H = 263 cannot. The beats of a phase are then:
//
//   beat   Product (Karatsuba)                       Divide, Estimate, Multiple (schoolbook f * g)
//   0      P = x0 * y0   y0 += y1                    P = f0 * g0   Z = f
//   1      P = x1 * y1   x0 += x1   Z = P            P = f1 * g0   A = P
//   2      P = x0 * y0   A = {P, Z} - Z 2^H  Z = P   P = f0 * g1   A += P 2^H
//   3                    A -= Z 2^H                  P = f1 * g1   A += P 2^H
//   4                    C = A + P 2^H                             A += P 2^2H
module choe_shin_datapath (
    input  logic                           clk_i,
    input  choe_shin_pkg::phase_e          phase_i,
    input  logic [2:0]                     beat_i,
    input  choe_shin_pkg::size_e           size_i,
    input  logic                           wide_i,
    input  logic [modmul_pkg::MaxBits-1:0] modulus_i,
    input  logic                           load_i,
    input  logic [modmul_pkg::MaxBits-1:0] a_i,
    input  logic [modmul_pkg::MaxBits-1:0] b_i,
    output logic                           divided_o,  // the remainder is below 2^n
    output logic [modmul_pkg::MaxBits-1:0] result_o,   // in the phase Correct
    // The blocks that are at work.
    output logic                           multiplier_o,
    output logic                           adder_o,
    output logic                           side_adder_o
);

  localparam int MaxBits = modmul_pkg::MaxBits;
  localparam int H = 263;

  logic [H:0] x0_q, y0_q;
  logic [MaxBits-H-1:0] x1_q, y1_q;
  logic [2*H+1:0] p_q;
  logic [2*H-1:0] z_q, mu_q;
  logic [4*H-1:0] a_q, c_q;
  logic [MaxBits-1:0] base_q;
  logic round_up_q;

  logic karatsuba, schoolbook;
  assign karatsuba = phase_i == choe_shin_pkg::Product;
  assign schoolbook = phase_i == choe_shin_pkg::Divide || phase_i == choe_shin_pkg::Estimate ||
      phase_i == choe_shin_pkg::Multiple;

  logic [2*H-1:0] u, q, h, power, mask;
  logic [4*H-1:0] dividend;

  choe_shin_slices u_slices (
      .size_i,
      .p_i       (p_q),
      .a_i       (a_q),
      .c_i       (c_q),
      .u_o       (u),
      .q_o       (q),
      .h_o       (h),
      .power_o   (power),
      .mask_o    (mask),
      .dividend_o(dividend)
  );

  assign divided_o = h == '0;

  // The multiplier.
  logic [2*H-1:0] f, g;
  logic [H:0] left, right;

  always_comb begin
    case (phase_i)
      choe_shin_pkg::Estimate: {f, g} = {u, mu_q};
      choe_shin_pkg::Multiple: {f, g} = {q, 526'(modulus_i)};
      default: {f, g} = {h, 526'(base_q)};
    endcase
    if (karatsuba) begin
      left  = beat_i[0] ? 264'(x1_q) : x0_q;
      right = beat_i[0] ? 264'(y1_q) : y0_q;
    end else begin
      left  = {1'b0, beat_i[0] ? z_q[H+:H] : beat_i[1] ? z_q[0+:H] : f[0+:H]};
      right = {1'b0, beat_i[1] ? g[H+:H] : g[0+:H]};
    end
  end

  assign multiplier_o = (karatsuba && beat_i < 3'd3) || (schoolbook && beat_i < 3'd4);

  logic [527:0] product;

  modmul_tiles u_multiplier (
      .a_i      (left),
      .b_i      (right),
      .product_o(product)
  );

  always_ff @(posedge clk_i) begin
    if (multiplier_o) p_q <= product;
  end

  // The wide adder.
  logic [4*H-1:0] augend, addend, sum;
  logic subtracts, writes_c;

  always_comb begin
    augend = a_q;
    addend = 1052'(p_q) << H;
    {adder_o, subtracts, writes_c} = 3'b100;
    if (phase_i == choe_shin_pkg::Subtract || phase_i == choe_shin_pkg::Gather) begin
      subtracts = phase_i == choe_shin_pkg::Subtract;
      writes_c = !subtracts;
      augend = subtracts ? c_q : c_q & 1052'(mask);
      addend = wide_i ? a_q : 1052'(p_q);
    end else if (karatsuba && (beat_i == 3'd2 || beat_i == 3'd3)) begin
      subtracts = 1'b1;
      if (beat_i == 3'd2) augend = {p_q[0+:2*H], z_q};
      addend = 1052'(z_q) << H;
    end else if (karatsuba && beat_i == 3'd4) begin
      writes_c = 1'b1;
    end else if (wide_i ? schoolbook && beat_i == 3'd1 : phase_i == choe_shin_pkg::Estimate) begin
      writes_c = !wide_i;
      augend = '0;
      addend = 1052'(p_q);
    end else if (schoolbook && beat_i == 3'd4) begin
      addend = 1052'(p_q) << 2 * H;
    end else begin
      adder_o = schoolbook && beat_i != 3'd0;
    end
  end

  modmul_adder #(
      .Width(4 * H)
  ) u_adder (
      .a_i    (augend),
      .b_i    (subtracts ? ~addend : addend),
      .carry_i(subtracts),
      .sum_o  (sum)
  );

  // The side adder: limb sums, the quotient, and every subtraction of M.
  logic [2*H-1:0] side_augend, side_addend, side_sum;
  logic side_carry, sums_limbs, below_modulus;

  assign sums_limbs = karatsuba && wide_i && beat_i < 3'd2;

  always_comb begin
    {side_augend, side_addend, side_carry} = {a_q[0+:2*H], ~(526'(modulus_i)), 1'b1};
    side_adder_o = 1'b1;
    case (phase_i)
      choe_shin_pkg::Base: side_augend = power;
      choe_shin_pkg::Divide: side_adder_o = divided_o;
      choe_shin_pkg::Gather: {side_augend, side_addend, side_carry} = {mu_q, h, 1'b0};
      choe_shin_pkg::Round: {side_augend, side_addend, side_carry} = {mu_q, h, round_up_q};  // h is 0
      choe_shin_pkg::Product: begin
        side_augend = beat_i[0] ? 526'(x0_q) : 526'(y0_q);
        side_addend = beat_i[0] ? 526'(x1_q) : 526'(y1_q);
        side_carry = 1'b0;
        side_adder_o = sums_limbs;
      end
      default: side_adder_o = phase_i == choe_shin_pkg::Correct;
    endcase
  end

  modmul_adder #(
      .Width(2 * H)
  ) u_side_adder (
      .a_i    (side_augend),
      .b_i    (side_addend),
      .carry_i(side_carry),
      .sum_o  (side_sum)
  );

  assign below_modulus = side_sum[2*H-1];
  assign result_o = below_modulus ? a_q[0+:MaxBits] : side_sum[0+:MaxBits];

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      {x1_q, x0_q} <= {a_i[MaxBits-1:H], 1'b0, a_i[0+:H]};
      {y1_q, y0_q} <= {b_i[MaxBits-1:H], 1'b0, b_i[0+:H]};
    end else if (sums_limbs) begin
      if (beat_i[0]) x0_q <= side_sum[H:0];
      else y0_q <= side_sum[H:0];
    end

    if (karatsuba) z_q <= p_q[0+:2*H];
    else if (beat_i == 3'd0) z_q <= f;

    if (adder_o) a_q <= sum;

    if (phase_i == choe_shin_pkg::Base) begin
      base_q <= side_sum[0+:MaxBits];
      c_q <= dividend;
      mu_q <= '0;
    end else begin
      if (writes_c) c_q <= sum;
      if (phase_i == choe_shin_pkg::Gather || phase_i == choe_shin_pkg::Round) mu_q <= side_sum;
    end

    round_up_q <= !below_modulus;
  end

endmodule
