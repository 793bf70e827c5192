// Takes a value below 2M to one below M. It always subtracts, and then selects.
module modmul_corrector #(
    parameter int Block = modmul_pkg::MaxBits + 1  // of its adder
) (
    input  logic [modmul_pkg::MaxBits:0]   value_i,
    input  logic [modmul_pkg::MaxBits-1:0] modulus_i,
    output logic                           subtracted_o,
    output logic [modmul_pkg::MaxBits-1:0] value_o
);

  localparam int MaxBits = modmul_pkg::MaxBits;

  logic [MaxBits:0] difference;  // from -M to M - 1

  modmul_adder #(
      .Width(MaxBits + 1),
      .Block(Block)
  ) u_subtract (
      .a_i    (value_i),
      .b_i    (~{1'b0, modulus_i}),
      .carry_i(1'b1),
      .sum_o  (difference)
  );

  assign subtracted_o = !difference[MaxBits];
  assign value_o = subtracted_o ? difference[MaxBits-1:0] : value_i[MaxBits-1:0];

endmodule
