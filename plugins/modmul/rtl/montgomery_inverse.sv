// -1 / M mod 2^WordBits for an odd M, one bit in each of the WordBits cycles after start_i.
// Each bit is chosen to clear the lowest bit that is left of 1 + inverse * M.
module montgomery_inverse #(
    parameter int WordBits = 32
) (
    input  logic                clk_i,
    input  logic                start_i,
    input  logic [WordBits-1:0] modulus_i,
    output logic [WordBits-1:0] inverse_o
);

  logic [WordBits-1:0] rest_q;
  logic done_q;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      rest_q <= WordBits'(1);
      // This bit reaches done_q as the last bit of the inverse comes in.
      {inverse_o, done_q} <= {1'b1, {WordBits{1'b0}}};
    end else if (!done_q) begin
      rest_q <= (rest_q + (rest_q[0] ? modulus_i : '0)) >> 1;
      {inverse_o, done_q} <= {rest_q[0], inverse_o};
    end
  end

endmodule
