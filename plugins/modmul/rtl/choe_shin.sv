// The core of J.-Y. Choe and K.-W. Shin, "A High Performance Modular Multiplier for ECC" (2020): lazy
// (Barrett) reduction on one 264-bit multiplier. A product takes 5 cycles up to 256 bits and 17 above.
// The set-up time depends on the modulus, which must therefore be public. The ports are in modmul_pkg.
module choe_shin (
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

  choe_shin_pkg::phase_e phase_q, phase_d;
  logic [2:0] beat_q;
  logic [9:0] unused_bits;
  choe_shin_pkg::size_e size;
  logic [modmul_pkg::MaxBits-1:0] modulus, result;
  logic modulus_changes, modulus_loaded, wide, divided, last_beat, finishes, starts;

  assign wide = size == choe_shin_pkg::Bits384 || size == choe_shin_pkg::Bits521;
  assign finishes = phase_q == choe_shin_pkg::Correct && !result_valid_o;
  assign modulus_ready_o = phase_q == choe_shin_pkg::Idle;
  assign operand_ready_o = modulus_loaded && !modulus_valid_i && (modulus_ready_o || finishes);
  assign starts = operand_valid_i && operand_ready_o;

  always_comb begin
    case (phase_q)
      choe_shin_pkg::Divide: last_beat = !wide || beat_q == 3'd4 || divided;
      choe_shin_pkg::Product, choe_shin_pkg::Estimate, choe_shin_pkg::Multiple:
      last_beat = !wide || beat_q == 3'd4;
      default: last_beat = 1'b1;
    endcase
  end

  always_comb begin
    phase_d = phase_q;
    if (last_beat) begin
      case (phase_q)
        choe_shin_pkg::Base, choe_shin_pkg::Gather: phase_d = choe_shin_pkg::Divide;
        choe_shin_pkg::Divide: phase_d = divided ? choe_shin_pkg::Round : choe_shin_pkg::Gather;
        choe_shin_pkg::Product: phase_d = choe_shin_pkg::Estimate;
        choe_shin_pkg::Estimate: phase_d = choe_shin_pkg::Multiple;
        choe_shin_pkg::Multiple: phase_d = choe_shin_pkg::Subtract;
        choe_shin_pkg::Subtract: phase_d = choe_shin_pkg::Correct;
        choe_shin_pkg::Correct: if (finishes) phase_d = choe_shin_pkg::Idle;
        default: phase_d = choe_shin_pkg::Idle;
      endcase
    end
    if (modulus_changes) phase_d = choe_shin_pkg::Base;
    if (starts) phase_d = choe_shin_pkg::Product;
  end

  always_ff @(posedge clk_i) begin
    phase_q <= rst_ni ? phase_d : choe_shin_pkg::Idle;
    beat_q  <= rst_ni && !last_beat ? beat_q + 3'd1 : 3'd0;
  end

  modmul_modulus u_modulus (
      .clk_i,
      .rst_ni,
      .load_i   (modulus_valid_i && modulus_ready_o),
      .modulus_i,
      .changes_o(modulus_changes),
      .loaded_o (modulus_loaded),
      .modulus_o(modulus),
      .bits_o   (unused_bits)
  );

  always_ff @(posedge clk_i) begin
    if (modulus_valid_i && modulus_ready_o) begin
      if (modulus_i[520]) size <= choe_shin_pkg::Bits521;
      else if (modulus_i[383]) size <= choe_shin_pkg::Bits384;
      else if (modulus_i[255]) size <= choe_shin_pkg::Bits256;
      else if (modulus_i[223]) size <= choe_shin_pkg::Bits224;
      else size <= choe_shin_pkg::Bits192;
    end
  end

  choe_shin_datapath u_datapath (
      .clk_i,
      .phase_i     (phase_q),
      .beat_i      (beat_q),
      .size_i      (size),
      .wide_i      (wide),
      .modulus_i   (modulus),
      .load_i      (starts),
      .a_i,
      .b_i,
      .divided_o   (divided),
      .result_o    (result),
      .multiplier_o(status_o.multiplier),
      .adder_o     (status_o.adder),
      .side_adder_o(status_o.side_adder)
  );

  modmul_result u_result (
      .clk_i,
      .rst_ni,
      .write_i (finishes),
      .result_i(result),
      .valid_o (result_valid_o),
      .ready_i (result_ready_i),
      .result_o
  );

  assign status_o.state = phase_q;
  assign status_o.multiplying = phase_q == choe_shin_pkg::Product;
  assign status_o.iterating = phase_q == choe_shin_pkg::Gather;
  assign status_o.corrector = finishes;

endmodule
