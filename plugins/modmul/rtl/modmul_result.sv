// Holds a result until it is taken. A core writes only while valid_o is low, and waits otherwise.
module modmul_result (
    input  logic                           clk_i,
    input  logic                           rst_ni,
    input  logic                           write_i,
    input  logic [modmul_pkg::MaxBits-1:0] result_i,
    output logic                           valid_o,
    input  logic                           ready_i,
    output logic [modmul_pkg::MaxBits-1:0] result_o
);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) valid_o <= 1'b0;
    else valid_o <= write_i || (valid_o && !ready_i);

    if (write_i) result_o <= result_i;
  end

endmodule
