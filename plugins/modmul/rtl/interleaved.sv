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

  modmul_pkg::size_e size;
  logic [MaxBits-1:0] modulus, a_q, b_q, t_q, t_d;
  logic [9:0] bits, bits_left_q;
  logic modulus_changes, modulus_loaded, top_bit, steps, finishes, starts;

  always_comb begin
    case (size)
      modmul_pkg::Bits192: {bits, top_bit} = {10'd192, a_q[191]};
      modmul_pkg::Bits224: {bits, top_bit} = {10'd224, a_q[223]};
      modmul_pkg::Bits256: {bits, top_bit} = {10'd256, a_q[255]};
      modmul_pkg::Bits384: {bits, top_bit} = {10'd384, a_q[383]};
      default: {bits, top_bit} = {10'd521, a_q[520]};
    endcase
  end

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

  always_ff @(posedge clk_i) begin
    if (!rst_ni) bits_left_q <= '0;
    else if (starts) bits_left_q <= bits;
    else if (steps) bits_left_q <= bits_left_q - 10'd1;

    if (starts) begin
      a_q <= a_i;
      b_q <= b_i;
      t_q <= '0;
    end else if (steps) begin
      a_q <= a_q << 1;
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
      .size_o   (size)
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
