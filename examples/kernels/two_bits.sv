// A modular multiplier that takes two bits of a in each cycle, as a strategy:
//   mulbench run modmul --kernel two_bits.sv modulus=p256 synthesis=asic
module two_bits (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         modulus_valid_i,
    output logic         modulus_ready_o,
    input  logic [520:0] modulus_i,
    input  logic         operand_valid_i,
    output logic         operand_ready_o,
    input  logic [520:0] a_i,
    input  logic [520:0] b_i,
    output logic         result_valid_o,
    input  logic         result_ready_i,
    output logic [520:0] result_o
);

  localparam int Bits = 522;

  logic [Bits-1:0] m_q, a_q, b_q, t_q;
  logic [8:0] steps_q;

  // (2t + b) mod m, or 2t mod m
  function automatic logic [Bits-1:0] step(input logic [Bits-1:0] t, input logic adds);
    logic [Bits+1:0] sum, less_one, less_two;
    sum = {1'b0, t, 1'b0} + (adds ? {2'b0, b_q} : '0);
    less_one = sum - {2'b0, m_q};
    less_two = sum - {1'b0, m_q, 1'b0};
    step = Bits'(!less_two[Bits+1] ? less_two : !less_one[Bits+1] ? less_one : sum);
  endfunction

  assign modulus_ready_o = steps_q == '0;
  assign operand_ready_o = modulus_ready_o && !modulus_valid_i && !result_valid_o;
  assign result_o = t_q[520:0];

  always_ff @(posedge clk_i) begin
    if (modulus_valid_i && modulus_ready_o) m_q <= Bits'(modulus_i);
    if (result_ready_i) result_valid_o <= 1'b0;

    if (operand_valid_i && operand_ready_o) begin
      {a_q, b_q, t_q, steps_q} <= {Bits'(a_i), Bits'(b_i), Bits'(0), 9'(Bits / 2)};
    end else if (steps_q != '0) begin
      t_q <= step(step(t_q, a_q[Bits-1]), a_q[Bits-2]);
      a_q <= a_q << 2;
      steps_q <= steps_q - 9'd1;
      result_valid_o <= steps_q == 9'd1;
    end

    if (!rst_ni) {steps_q, result_valid_o} <= '0;
  end

endmodule
