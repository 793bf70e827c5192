// A 264 x 264-bit multiplier with a product register, in 11 x 16 tiles of 24 x 17 bits: one DSP48E1 each.
// Left to itself, Yosys cuts it 17 x 17 and takes 256.
//
// Tile (i + 1, j + 1) starts at the bit where tile (i, j) ends, so a diagonal of tiles is one summand. The
// 26 diagonals meet in a tree of carry chains, which takes half the LUTs of a tree of full adders.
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
  localparam int Width = ABits * ATiles + BBits * BTiles;
  localparam int Diagonals = ATiles + BTiles - 1;
  localparam int Levels = $clog2(Diagonals);

  // Diagonals 0 to 15 begin at the tiles (0, j), and the rest at the tiles (i, 0).
  function automatic int first_bit(input int diagonal);
    first_bit = diagonal < BTiles ? BBits * diagonal : ABits * (diagonal - BTiles + 1);
  endfunction

  logic [BBits*BTiles-1:0] b;
  assign b = {8'b0, b_i};

  // A node sums 2^level diagonals from number d, and leaves out the zeros below the first.
  for (genvar level = 0; level <= Levels; level++) begin : g_level
    for (genvar d = 0; d < Diagonals; d += 2 ** level) begin : g_node
      localparam int Bits = Width - first_bit(d);
      localparam int Other = d + 2 ** level / 2;
      logic [Bits-1:0] sum;

      if (level == 0) begin : g_tiles
        localparam int I = d < BTiles ? 0 : d - BTiles + 1;
        localparam int J = d < BTiles ? d : 0;
        always_comb begin
          sum = '0;
          for (int k = 0; I + k < ATiles && J + k < BTiles; k++) begin
            sum[TileBits*k+:TileBits] = a_i[ABits*(I+k)+:ABits] * b[BBits*(J+k)+:BBits];
          end
        end
      end else if (Other < Diagonals) begin : g_add
        localparam int Gap = first_bit(Other) - first_bit(d);
        logic [Bits-1:0] lower;
        assign lower = g_level[level-1].g_node[d].sum;
        assign sum   = {lower[Bits-1:Gap] + g_level[level-1].g_node[Other].sum, lower[Gap-1:0]};
      end else begin : g_pass
        assign sum = g_level[level-1].g_node[d].sum;
      end
    end
  end

  logic [527:0] product;
  logic [Width-529:0] unused_zeros;
  assign {unused_zeros, product} = g_level[Levels].g_node[0].sum;

  always_ff @(posedge clk_i) begin
    if (enable_i) product_o <= product;
  end

endmodule
