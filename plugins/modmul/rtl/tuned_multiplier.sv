// A multiplier with a product register, which takes RowBits of b in each cycle. Its inputs must hold until done_o.
module tuned_multiplier #(
    parameter int Width   = 264,
    parameter int RowBits = Width,
    parameter int Kind    = 0       // tiled, Booth or Karatsuba
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               active_i,
    input  logic               enable_i,  // takes the product, when it is done
    input  logic [Width-1:0]   a_i,
    input  logic [Width-1:0]   b_i,
    output logic               done_o,
    output logic [2*Width-1:0] product_o
);

  localparam int Steps = (Width + RowBits - 1) / RowBits;

  logic [RowBits-1:0] b;
  logic [Width+RowBits-1:0] row;
  logic [2*Width-1:0] product;

  if (Kind == 0) begin : g_tiled
    modmul_tiles #(.AWidth(Width), .BWidth(RowBits)) u_row (.a_i, .b_i(b), .product_o(row));
  end else if (Kind == 1) begin : g_booth
    modmul_booth #(.AWidth(Width), .BWidth(RowBits)) u_row (.a_i, .b_i(b), .product_o(row));
  end else begin : g_karatsuba
    modmul_karatsuba #(.AWidth(Width), .BWidth(RowBits)) u_row (.a_i, .b_i(b), .product_o(row));
  end

  if (Steps == 1) begin : g_whole
    logic unused_controls;
    assign {b, product, done_o, unused_controls} = {b_i, row, 1'b1, rst_ni};
  end else begin : g_in_steps
    localparam int LowBits = RowBits * (Steps - 1);
    logic [$clog2(Steps)-1:0] step_q;
    logic [RowBits*Steps-1:0] padded;
    logic [Width+LowBits-1:0] partial_q;  // moves down by RowBits in each step
    logic [Width+LowBits+RowBits-1:0] partial;

    assign padded = (RowBits * Steps)'(b_i);
    assign b = padded[RowBits*step_q+:RowBits];
    assign partial = {row + (step_q == '0 ? '0 : (Width + RowBits)'(partial_q[LowBits+:Width])), partial_q[LowBits-1:0]};
    assign product = partial[2*Width-1:0];
    assign done_o = !active_i || step_q == $clog2(Steps)'(Steps - 1);

    always_ff @(posedge clk_i) begin
      if (!rst_ni || enable_i) step_q <= '0;
      else if (!done_o) step_q <= step_q + 1'b1;

      if (!done_o) partial_q <= partial[RowBits+:Width+LowBits];
    end
  end

  always_ff @(posedge clk_i) begin
    if (active_i && enable_i) product_o <= product;
  end

endmodule
