// Holds the modulus and its size, and tells a new modulus from the one that it already has.
module modmul_modulus #(
    parameter bit Align = 0  // hold it shifted up to bit 520
) (
    input  logic                           clk_i,
    input  logic                           rst_ni,
    input  logic                           load_i,
    input  logic [modmul_pkg::MaxBits-1:0] modulus_i,
    output logic                           changes_o,  // this edge loads a different modulus
    output logic                           loaded_o,
    output logic [modmul_pkg::MaxBits-1:0] modulus_o,
    output modmul_pkg::size_e              size_o
);

  modmul_pkg::size_e size_d;
  logic [modmul_pkg::MaxBits-1:0] modulus_d;

  always_comb begin
    if (modulus_i[520]) size_d = modmul_pkg::Bits521;
    else if (modulus_i[383]) size_d = modmul_pkg::Bits384;
    else if (modulus_i[255]) size_d = modmul_pkg::Bits256;
    else if (modulus_i[223]) size_d = modmul_pkg::Bits224;
    else size_d = modmul_pkg::Bits192;
  end

  if (Align) begin : g_aligned
    modmul_align u_align (
        .size_i (size_d),
        .value_i(modulus_i),
        .value_o(modulus_d)
    );
  end else begin : g_plain
    assign modulus_d = modulus_i;
  end

  assign changes_o = load_i && !(loaded_o && size_d == size_o && modulus_d == modulus_o);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) loaded_o <= 1'b0;
    else if (load_i) loaded_o <= 1'b1;

    if (load_i) begin
      modulus_o <= modulus_d;
      size_o <= size_d;
    end
  end

endmodule
