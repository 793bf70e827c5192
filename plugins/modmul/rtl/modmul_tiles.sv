// A product in tiles of 24 x 17 bits: one DSP48E1 each. At 264 x 264 bits that is 11 x 16 tiles, where Yosys, left
// to itself, cuts it 17 x 17 and takes 256.
//
// Tile (i + 1, j + 1) starts at the bit where tile (i, j) ends, so a diagonal of tiles is one summand. The
// diagonals meet in a tree of carry chains, which takes half the LUTs of a tree of full adders.
module modmul_tiles #(
    parameter int AWidth = 264,
    parameter int BWidth = 264
) (
    input  logic [AWidth-1:0]        a_i,
    input  logic [BWidth-1:0]        b_i,
    output logic [AWidth+BWidth-1:0] product_o
);

  localparam int ABits = 24, ATiles = (AWidth + ABits - 1) / ABits;
  localparam int BBits = 17, BTiles = (BWidth + BBits - 1) / BBits;
  localparam int BSlots = 2 ** $clog2(BTiles);
  localparam int TileBits = ABits + BBits;
  localparam int Width = ABits * ATiles + BBits * BTiles;
  localparam int Diagonals = ATiles + BSlots - 1;
  localparam int Levels = $clog2(Diagonals);

  // The first BTiles diagonals begin at the tiles (0, j), and those from BSlots at the tiles (i, 0). Any between are empty.
  function automatic int first_bit(input int diagonal);
    first_bit = diagonal < BSlots ? BBits * diagonal : ABits * (diagonal - BSlots + 1);
  endfunction

  logic [ABits*ATiles-1:0] a;
  logic [BBits*BTiles-1:0] b;
  assign a = (ABits * ATiles)'(a_i);
  assign b = (BBits * BTiles)'(b_i);

  // A node sums 2^level diagonals from number d, and leaves out the zeros below the first.
  for (genvar level = 0; level <= Levels; level++) begin : g_level
    for (genvar d = 0; d < Diagonals; d += 2 ** level) begin : g_node
      if (d < BTiles || d >= BSlots) begin : g_used
        localparam int Bits = Width - first_bit(d);
        localparam int Other = d + 2 ** level / 2;
        logic [Bits-1:0] sum;

        if (level == 0) begin : g_tiles
          localparam int I = d < BSlots ? 0 : d - BSlots + 1;
          localparam int J = d < BSlots ? d : 0;
          always_comb begin
            sum = '0;
            for (int k = 0; I + k < ATiles && J + k < BTiles; k++) begin
              sum[TileBits*k+:TileBits] = a[ABits*(I+k)+:ABits] * b[BBits*(J+k)+:BBits];
            end
          end
        end else if (Other < BTiles || (Other >= BSlots && Other < Diagonals)) begin : g_add
          localparam int Gap = first_bit(Other) - first_bit(d);
          logic [Bits-1:0] lower;
          assign lower = g_level[level-1].g_node[d].g_used.sum;
          assign sum   = {lower[Bits-1:Gap] + g_level[level-1].g_node[Other].g_used.sum, lower[Gap-1:0]};
        end else begin : g_pass
          assign sum = g_level[level-1].g_node[d].g_used.sum;
        end
      end
    end
  end

  logic [Width-AWidth-BWidth:0] unused_zeros;
  assign {unused_zeros, product_o} = {1'b0, g_level[Levels].g_node[0].g_used.sum};

endmodule
