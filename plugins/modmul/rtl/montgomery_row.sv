// t + word * row, in tiles of 17 x 24 bits: one DSP48E1 each. The products of every other tile of a row do
// not overlap, so they make one summand.
module montgomery_row #(
    parameter int WordBits = 32
) (
    input  logic [modmul_pkg::MaxBits+WordBits:0] t_i,
    input  logic [WordBits-1:0]                   word_i,
    input  logic [modmul_pkg::MaxBits-1:0]        row_i,
    output logic [modmul_pkg::MaxBits+WordBits:0] sum_o
);

  localparam int SumBits = modmul_pkg::MaxBits + WordBits + 1;
  localparam int WordTiles = (WordBits + 16) / 17;
  localparam int RowTiles = 22;
  localparam int Width = 17 * WordTiles + 24 * RowTiles;

  logic [17*WordTiles-1:0] word;
  logic [24*RowTiles-1:0] row;
  logic [Width-1:0] summand;

  assign word = (17 * WordTiles)'(word_i);
  assign row  = (24 * RowTiles)'(row_i);

  always_comb begin
    sum_o = t_i;
    for (int j = 0; j < WordTiles; j++) begin
      for (int first = 0; first < 2; first++) begin
        summand = '0;
        for (int i = first; i < RowTiles; i += 2) summand[17*j+24*i+:41] = word[17*j+:17] * row[24*i+:24];
        sum_o = sum_o + summand[SumBits-1:0];
      end
    end
  end

  logic unused_zeros;
  assign unused_zeros = ^summand[Width-1:SumBits];

endmodule
