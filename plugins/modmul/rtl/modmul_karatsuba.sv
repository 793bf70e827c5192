// A product in square blocks, each by one level of Karatsuba over three Booth multipliers of half its width.
module modmul_karatsuba #(
    parameter int AWidth = 264,
    parameter int BWidth = 264
) (
    input  logic [AWidth-1:0]        a_i,
    input  logic [BWidth-1:0]        b_i,
    output logic [AWidth+BWidth-1:0] product_o
);

  localparam int Width = AWidth + BWidth;
  localparam int Half = (BWidth + 1) / 2;
  localparam int Blocks = (AWidth + 2 * Half - 1) / (2 * Half);

  logic [2*Half*Blocks-1:0] a;
  logic [Half-1:0] b0, b1;
  assign a = (2 * Half * Blocks)'(a_i);
  assign {b1, b0} = (2 * Half)'(b_i);

  for (genvar block = 0; block < Blocks; block++) begin : g_block
    logic [Half-1:0] a0, a1;
    logic [2*Half-1:0] low, high;
    logic [2*Half+1:0] both, middle;
    logic [Width-1:0] sum, below;

    assign {a1, a0} = a[2*Half*block+:2*Half];
    modmul_booth #(.AWidth(Half), .BWidth(Half)) u_low (.a_i(a0), .b_i(b0), .product_o(low));
    modmul_booth #(.AWidth(Half), .BWidth(Half)) u_high (.a_i(a1), .b_i(b1), .product_o(high));
    modmul_booth #(.AWidth(Half + 1), .BWidth(Half + 1)) u_both (
        .a_i      ({1'b0, a0} + {1'b0, a1}),
        .b_i      ({1'b0, b0} + {1'b0, b1}),
        .product_o(both)
    );

    if (block == 0) begin : g_first
      assign below = '0;
    end else begin : g_next
      assign below = g_block[block-1].sum;
    end
    assign middle = both - {2'b0, low} - {2'b0, high};
    assign sum = below + (Width'({high, low}) << 2 * Half * block) + (Width'(middle) << Half * (2 * block + 1));
  end

  assign product_o = g_block[Blocks-1].sum;

endmodule
