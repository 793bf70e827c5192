// Takes a value below 2M to one below M. It always subtracts, and then selects.
module modmul_corrector #(
    parameter int Bits  = modmul_pkg::MaxBits,
    parameter int Block = Bits + 1  // of its adder
) (
    input  logic [Bits:0]   value_i,
    input  logic [Bits-1:0] modulus_i,
    output logic            subtracted_o,
    output logic [Bits-1:0] value_o
);

  logic [Bits:0] difference;  // from -M to M - 1

  modmul_adder #(
      .Width(Bits + 1),
      .Block(Block)
  ) u_subtract (
      .a_i    (value_i),
      .b_i    (~{1'b0, modulus_i}),
      .carry_i(1'b1),
      .sum_o  (difference)
  );

  assign subtracted_o = !difference[Bits];
  assign value_o = subtracted_o ? difference[Bits-1:0] : value_i[Bits-1:0];

endmodule
