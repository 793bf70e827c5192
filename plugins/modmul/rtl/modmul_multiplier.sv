// A 264 x 264-bit multiplier with a product register, in 11 x 16 tiles of 24 x 17 bits: one DSP48E1 each.
// Left to itself, Yosys cuts it 17 x 17 and takes 256.
module modmul_multiplier (
    input  logic         clk_i,
    input  logic         enable_i,
    input  logic [263:0] a_i,
    input  logic [263:0] b_i,
    output logic [527:0] product_o
);

  localparam int ABits = 24, ATiles = 11;
  localparam int BBits = 17, BTiles = 16;
  localparam int TileBits = ABits + BBits;

  // Tile (i + 1, j + 1) starts at the bit where tile (i, j) ends, so a diagonal of tiles is one summand.
  function automatic logic [527:0] tiled_product(input logic [263:0] a, input logic [BBits*BTiles-1:0] b);
    logic [ABits*ATiles+BBits*BTiles-1:0] diagonal, sum;
    sum = '0;
    for (int offset = 1 - ATiles; offset < BTiles; offset++) begin
      diagonal = '0;
      for (int i = 0; i < ATiles; i++) begin
        if (i + offset >= 0 && i + offset < BTiles) begin
          diagonal[TileBits*i+BBits*offset+:TileBits] = a[ABits*i+:ABits] * b[BBits*(i+offset)+:BBits];
        end
      end
      sum = sum + diagonal;
    end
    tiled_product = sum[527:0];
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) product_o <= tiled_product(a_i, {8'b0, b_i});
  end

endmodule
