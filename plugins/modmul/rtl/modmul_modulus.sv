// Holds the modulus and its length, and tells a new modulus from the one that it already has.
module modmul_modulus #(
    parameter int Bits = modmul_pkg::MaxBits
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            load_i,
    input  logic [Bits-1:0] modulus_i,
    output logic            changes_o,  // this edge loads a different modulus
    output logic            loaded_o,
    output logic [Bits-1:0] modulus_o,
    output logic [9:0]      bits_o
);

  // The top bit is found in its group of 64 and then in its byte, since one chain would be 521 gates deep.
  logic [575:0] padded;
  logic [63:0] top_group;
  logic [7:0] top_byte;
  logic [9:0] top_bit;

  assign padded = 576'(modulus_i);

  always_comb begin
    {top_bit, top_group} = {10'd0, padded[63:0]};
    for (int i = 1; i < 9; i++) if (|padded[64*i+:64]) {top_bit[9:6], top_group} = {4'(i), padded[64*i+:64]};
    top_byte = top_group[7:0];
    for (int i = 1; i < 8; i++) if (|top_group[8*i+:8]) {top_bit[5:3], top_byte} = {3'(i), top_group[8*i+:8]};
    for (int i = 0; i < 8; i++) if (top_byte[i]) top_bit[2:0] = 3'(i);
  end

  assign changes_o = load_i && !(loaded_o && modulus_i == modulus_o);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) loaded_o <= 1'b0;
    else if (load_i) loaded_o <= 1'b1;

    if (load_i) begin
      modulus_o <= modulus_i;
      bits_o <= top_bit + 10'd1;
    end
  end

endmodule
