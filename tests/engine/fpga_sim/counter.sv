// Something small to simulate and to synthesise.
module counter #(
    parameter int Width = 16
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    output logic [Width-1:0]   count_o,
    output logic [2*Width-1:0] square_o
);

  always_ff @(posedge clk_i) count_o <= rst_ni ? count_o + 1'b1 : '0;

  // Unless told otherwise, Yosys moves the counter into the DSP block.
  assign square_o = count_o * count_o;

endmodule
