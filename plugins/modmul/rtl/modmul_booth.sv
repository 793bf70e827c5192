// A product by Booth's recoding: two bits of b make a digit from -2 to 2, so there are half as many rows. They are
// written as one sum, of which synthesis makes a carry-save tree of full adders and one last carry chain.
module modmul_booth #(
    parameter int AWidth = 264,
    parameter int BWidth = 264
) (
    input  logic [AWidth-1:0]        a_i,
    input  logic [BWidth-1:0]        b_i,
    output logic [AWidth+BWidth-1:0] product_o
);

  localparam int Width = AWidth + BWidth;
  localparam int Rows = BWidth / 2 + 1;  // the last digit is never negative

  logic [2*Rows:0] b;
  logic [Width-1:0] completions;  // the ones that turn inverted rows into negative ones
  assign b = (2 * Rows + 1)'({b_i, 1'b0});

  // A row's sign bit is inverted, which adds 2^(AWidth+1) to it and spares extending it. This takes those back.
  localparam logic [Width-1:0] Offset = -(Width'({Rows{2'b01}}) << (AWidth + 1));

  always_comb begin
    completions = '0;
    for (int row = 0; row < Rows - 1; row++) completions[2*row] = b[2*row+2] && b[2*row+:2] != 2'b11;
  end

  for (genvar row = 0; row < Rows; row++) begin : g_row
    logic negative, once, twice;
    logic [AWidth+1:0] flipped;  // a, with a zero at each end
    logic [AWidth:0] multiple;
    logic [Width-1:0] placed, sum;

    assign negative = b[2*row+2];
    assign once = b[2*row+1] != b[2*row];
    assign twice = !once && b[2*row+1] != negative;
    assign flipped = {1'b0, a_i, 1'b0} ^ {(AWidth + 2) {negative}};
    assign multiple = (flipped[AWidth+1:1] & {(AWidth + 1) {once}}) | (flipped[AWidth:0] & {(AWidth + 1) {twice}});
    assign placed = Width'({!(negative && (once || twice)), multiple}) << 2 * row;

    if (row == 0) begin : g_first
      assign sum = Offset + completions + placed;
    end else begin : g_next
      assign sum = g_row[row-1].sum + placed;
    end
  end

  assign product_o = g_row[Rows-1].sum;

endmodule
