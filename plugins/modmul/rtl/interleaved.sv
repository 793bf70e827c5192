// Bit-serial interleaved multiplication: for each bit of a, from the top, T = (2T + bit * b) mod M.
// A product takes n cycles, with no multiplier and no set-up. The ports are in modmul_pkg.
module interleaved (
    input  logic                           clk_i,
    input  logic                           rst_ni,
    input  logic                           modulus_valid_i,
    output logic                           modulus_ready_o,
    input  logic [modmul_pkg::MaxBits-1:0] modulus_i,
    input  logic                           operand_valid_i,
    output logic                           operand_ready_o,
    input  logic [modmul_pkg::MaxBits-1:0] a_i,
    input  logic [modmul_pkg::MaxBits-1:0] b_i,
    output logic                           result_valid_o,
    input  logic                           result_ready_i,
    output logic [modmul_pkg::MaxBits-1:0] result_o,
    output modmul_pkg::status_t            status_o
);

  localparam int MaxBits = modmul_pkg::MaxBits;

  logic [MaxBits-1:0] modulus, a_q, a_d, b_q, t_q, t_d;
  logic [9:0] bits, bits_left_q, bits_left_d;
  logic modulus_changes, modulus_loaded, top_bit, steps, finishes, starts;

  assign finishes = bits_left_q == 10'd1 && !result_valid_o;
  assign steps = bits_left_q > 10'd1 || finishes;
  assign modulus_ready_o = bits_left_q == '0;
  assign operand_ready_o = modulus_loaded && !modulus_valid_i && (modulus_ready_o || finishes);
  assign starts = operand_valid_i && operand_ready_o;

  // The sum is below 3M, so M and 2M are both subtracted, and the signs choose.
  logic [MaxBits+1:0] sum, less_one, less_two;

  assign sum = {1'b0, t_q, 1'b0} + (top_bit ? {2'b0, b_q} : '0);
  assign less_one = sum - {2'b0, modulus};
  assign less_two = sum - {1'b0, modulus, 1'b0};
  assign t_d = !less_two[MaxBits+1] ? less_two[MaxBits-1:0] :
      !less_one[MaxBits+1] ? less_one[MaxBits-1:0] : sum[MaxBits-1:0];

  assign a_d = starts ? a_i : a_q;
  assign bits_left_d = starts ? bits : bits_left_q - 10'(steps);

  always_ff @(posedge clk_i) begin
    bits_left_q <= rst_ni ? bits_left_d : '0;
    a_q <= a_d;
    top_bit <= 1'({a_d, 1'b0} >> bits_left_d);  // a cycle early, to keep it off the adders' path

    if (starts) begin
      b_q <= b_i;
      t_q <= '0;
    end else if (steps) begin
      t_q <= t_d;
    end
  end

  modmul_modulus u_modulus (
      .clk_i,
      .rst_ni,
      .load_i   (modulus_valid_i && modulus_ready_o),
      .modulus_i,
      .changes_o(modulus_changes),
      .loaded_o (modulus_loaded),
      .modulus_o(modulus),
      .bits_o   (bits)
  );

  modmul_result u_result (
      .clk_i,
      .rst_ni,
      .write_i (finishes),
      .result_i(t_d),
      .valid_o (result_valid_o),
      .ready_i (result_ready_i),
      .result_o
  );

  assign status_o.state = {3'b0, !modulus_ready_o};
  assign status_o.multiplying = !modulus_ready_o;
  assign status_o.iterating = 1'b0;
  assign status_o.multiplier = 1'b0;
  assign status_o.adder = steps;
  assign status_o.side_adder = 1'b0;
  assign status_o.corrector = steps;

  logic unused_bits;
  assign unused_bits = ^{modulus_changes, less_one[MaxBits], less_two[MaxBits]};

endmodule
