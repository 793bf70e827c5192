// Shifts a value of n bits up by 521 - n.
module modmul_align (
    input  modmul_pkg::size_e              size_i,
    input  logic [modmul_pkg::MaxBits-1:0] value_i,
    output logic [modmul_pkg::MaxBits-1:0] value_o
);

  always_comb begin
    case (size_i)
      modmul_pkg::Bits192: value_o = value_i << (521 - 192);
      modmul_pkg::Bits224: value_o = value_i << (521 - 224);
      modmul_pkg::Bits256: value_o = value_i << (521 - 256);
      modmul_pkg::Bits384: value_o = value_i << (521 - 384);
      default: value_o = value_i;
    endcase
  end

endmodule
