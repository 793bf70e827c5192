// Barrett reduction on a 264-bit multiplier, as choe_shin has, which it keeps busy in every cycle of a
// stream. A product takes 3 passes up to 258 bits and 8 above, and one more cycle, in which the next begins:
//
//   up to 258 bits   Single                                Estimate           TakeHigh
//   above            High  Low  Cross  FoldHigh  FoldLow   Estimate  TakeLow  TakeHigh
//   set-up           Seed, then ten rounds of              Estimate  TakeLow  TakeHigh  Finish
//
// Nine rounds are Newton's iteration for mu, and the tenth finds K: 41 cycles for every modulus.
// The arithmetic is in tuned_datapath, and the ports are in modmul_pkg.
module tuned #(
    parameter int LargestModulus = modmul_pkg::MaxBits,  // in bits, which the figures above assume
    parameter int Multiplier = 0,  // tiled, Booth or Karatsuba
    parameter int RowBits = 264  // with fewer than the multiplier's width, a pass takes several cycles
) (
    input  logic                           clk_i,
    input  logic                           rst_ni,
    input  logic                           modulus_valid_i,
    output logic                           modulus_ready_o,
    input  logic [modmul_pkg::MaxBits-1:0] modulus_i,
    input  logic                           operand_valid_i,
    output logic                           operand_ready_o,
    input  logic [modmul_pkg::MaxBits-1:0] a_i,
    input  logic [modmul_pkg::MaxBits-1:0] b_i,
    output logic                           result_valid_o,
    input  logic                           result_ready_i,
    output logic [modmul_pkg::MaxBits-1:0] result_o,
    output modmul_pkg::status_t            status_o
);

  localparam logic [3:0] SetupRounds = 4'd10;
  localparam int N = LargestModulus | 1;
  localparam int H = (N - 5) / 2;

  tuned_pkg::pass_e pass_q, pass_d, previous_q;
  logic [3:0] rounds_q;  // of the set-up that are left
  logic [9:0] bits;
  logic [N-1:0] modulus, result;
  logic modulus_changes, modulus_loaded, wide, setting_up, has_result, pass_ends, advances, starts;

  assign wide = bits > 10'(H);
  assign setting_up = rounds_q != '0;
  assign has_result = previous_q == tuned_pkg::TakeHigh && !setting_up;
  // Both stages wait while a result has nowhere to go.
  assign advances = pass_ends && !(has_result && result_valid_o);

  assign modulus_ready_o = pass_q == tuned_pkg::Idle;
  assign operand_ready_o = modulus_loaded && !modulus_valid_i && !setting_up && advances &&
      (pass_q == tuned_pkg::Idle || pass_q == tuned_pkg::TakeHigh || pass_q == tuned_pkg::Finish);
  assign starts = operand_valid_i && operand_ready_o;

  always_comb begin
    case (pass_q)
      tuned_pkg::High: pass_d = tuned_pkg::Low;
      tuned_pkg::Low: pass_d = tuned_pkg::Cross;
      tuned_pkg::Cross: pass_d = tuned_pkg::FoldHigh;
      tuned_pkg::FoldHigh: pass_d = tuned_pkg::FoldLow;
      tuned_pkg::Seed, tuned_pkg::Single, tuned_pkg::FoldLow: pass_d = tuned_pkg::Estimate;
      tuned_pkg::Estimate: pass_d = wide || setting_up ? tuned_pkg::TakeLow : tuned_pkg::TakeHigh;
      tuned_pkg::TakeLow: pass_d = tuned_pkg::TakeHigh;
      tuned_pkg::TakeHigh: pass_d = tuned_pkg::Finish;
      tuned_pkg::Finish: pass_d = rounds_q > 4'd1 ? tuned_pkg::Estimate : tuned_pkg::Idle;
      default: pass_d = tuned_pkg::Idle;
    endcase
    if (modulus_changes) pass_d = tuned_pkg::Seed;
    if (starts) pass_d = wide ? tuned_pkg::High : tuned_pkg::Single;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pass_q <= tuned_pkg::Idle;
      previous_q <= tuned_pkg::Idle;
      rounds_q <= '0;
    end else if (advances) begin
      pass_q <= pass_d;
      previous_q <= pass_q;
      if (modulus_changes) rounds_q <= SetupRounds;
      else if (setting_up && pass_q == tuned_pkg::Finish) rounds_q <= rounds_q - 4'd1;
    end
  end

  modmul_modulus #(
      .Bits(N)
  ) u_modulus (
      .clk_i,
      .rst_ni,
      .load_i   (modulus_valid_i && modulus_ready_o),
      .modulus_i(modulus_i[N-1:0]),
      .changes_o(modulus_changes),
      .loaded_o (modulus_loaded),
      .modulus_o(modulus),
      .bits_o   (bits)
  );

  tuned_datapath #(
      .H         (H),
      .Multiplier(Multiplier),
      .RowBits   (RowBits)
  ) u_datapath (
      .clk_i,
      .rst_ni,
      .enable_i    (advances),
      .pass_i      (pass_q),
      .previous_i  (previous_q),
      .rounds_i    (rounds_q),
      .shift_i     (9'(10'(N) - bits)),
      .modulus_i   (modulus),
      .load_i      (starts),
      .a_i         (a_i[N-1:0]),
      .b_i         (b_i[N-1:0]),
      .pass_ends_o (pass_ends),
      .result_o    (result),
      .multiplier_o(status_o.multiplier),
      .adder_o     (status_o.adder),
      .side_adder_o(status_o.side_adder)
  );

  modmul_result u_result (
      .clk_i,
      .rst_ni,
      .write_i (has_result && advances),
      .result_i(521'(result)),
      .valid_o (result_valid_o),
      .ready_i (result_ready_i),
      .result_o
  );

  assign status_o.state = pass_q;
  assign status_o.multiplying = pass_q == tuned_pkg::Single || pass_q == tuned_pkg::High ||
      pass_q == tuned_pkg::Low || pass_q == tuned_pkg::Cross;
  assign status_o.iterating = pass_q == tuned_pkg::Finish && rounds_q > 4'd1;
  assign status_o.corrector = advances && previous_q == tuned_pkg::TakeHigh && rounds_q <= 4'd2;

endmodule
