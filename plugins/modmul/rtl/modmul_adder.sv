// A carry-select adder: each block adds for both values of its carry, and the carries only choose.
// With Block = Width it is one plain carry chain.
module modmul_adder #(
    parameter int Width = 528,
    parameter int Block = 48
) (
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    input  logic             carry_i,
    output logic [Width-1:0] sum_o
);

  for (genvar low = 0; low < Width; low += Block) begin : g_block
    localparam int Bits = Width - low < Block ? Width - low : Block;
    logic [Bits:0] a, b;
    logic carry;
    assign a = {1'b0, a_i[low+:Bits]};
    assign b = {1'b0, b_i[low+:Bits]};

    if (low == 0) begin : g_first
      assign {carry, sum_o[low+:Bits]} = a + b + {{Bits{1'b0}}, carry_i};
    end else begin : g_select
      // Yosys makes a plain carry chain of the obvious forms. So a + b + 1 is written a - ~b, and the carry
      // is gated where it could be selected.
      logic [Bits:0] without_carry, with_carry;
      assign without_carry = a + b;
      assign with_carry = a - ~b;
      assign sum_o[low+:Bits] = g_block[low-Block].carry ? with_carry[Bits-1:0] : without_carry[Bits-1:0];
      assign carry = without_carry[Bits] || (with_carry[Bits] && g_block[low-Block].carry);
    end

    if (low + Bits == Width) begin : g_last
      logic unused_carry;
      assign unused_carry = carry;
    end
  end

endmodule
