// Adds the product P of a pass to R, modulo 2^783. Karatsuba's outer products each count at two weights, so
// there are three summands, which a row of full adders turns into two.
module tuned_accumulator #(
    parameter int H = 258
) (
    input  tuned_pkg::pass_e pass_i,
    input  logic [2*H+11:0]  p_i,
    input  logic [3*H+8:0]   r_i,
    output logic             active_o,
    output logic [3*H+8:0]   sum_o
);

  localparam int RBits = 3 * H + 9;

  logic [RBits-1:0] shifted, kept, middle, outer, carries;
  logic subtracts;

  assign shifted = {p_i[RBits-1-H:0], {H{1'b0}}};
  assign kept = pass_i == tuned_pkg::Single || pass_i == tuned_pkg::High ? '0 : r_i;

  always_comb begin
    {middle, outer, subtracts} = '0;
    active_o = 1'b1;
    case (pass_i)
      tuned_pkg::Single, tuned_pkg::Cross, tuned_pkg::FoldHigh: middle = shifted;
      // h, the top of this product, is left out at the weight 2^2H.
      tuned_pkg::High: {middle, outer, subtracts} = {~shifted, RBits'(p_i[H+6:0]) << 2 * H, 1'b1};
      tuned_pkg::Low: {middle, outer, subtracts} = {~shifted, RBits'(p_i), 1'b1};
      tuned_pkg::FoldLow: outer = RBits'(p_i);
      tuned_pkg::TakeLow: {outer, subtracts} = {~(RBits'(p_i)), 1'b1};
      tuned_pkg::TakeHigh: {middle, subtracts} = {~shifted, 1'b1};
      default: active_o = 1'b0;
    endcase
  end

  assign carries = ((kept & middle) | (outer & (kept | middle))) << 1;

  modmul_adder #(
      .Width(RBits)
  ) u_adder (
      .a_i    (kept ^ middle ^ outer),
      .b_i    (carries),
      .carry_i(subtracts),
      .sum_o
  );

endmodule
