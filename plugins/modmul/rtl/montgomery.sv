// Word-serial Montgomery multiplication on one WordBits x 521-bit multiplier. M must be odd.
// With s words and R = 2^(s * WordBits), a * b / R takes 2s + 1 cycles. A second such product, by R^2 mod M,
// takes the result out of Montgomery form. The ports are in modmul_pkg.
module montgomery #(
    parameter int WordBits = 32  // tested from 8 to 64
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

  localparam int MaxBits = modmul_pkg::MaxBits;
  localparam int SumBits = MaxBits + WordBits + 1;  // T < 2M between words

  typedef enum logic [3:0] {
    Idle,
    Seed,    // T = 2^n
    Double,  // T = 2 (T mod M), until it stands for R^2
    Row,     // T += word * b;  q = -T / M mod 2^WordBits
    Reduce,  // T = (T + q * M) >> WordBits
    Correct  // T mod M
  } state_e;

  state_e state_q, state_d;
  logic [MaxBits-1:0] modulus, a_q, b_q, r_squared_q, reduced;
  logic [SumBits-1:0] t_q, power, sum;
  logic [WordBits-1:0] inverse, q_q;
  logic [9:0] bits, words, doublings, count_q;
  logic modulus_changes, modulus_loaded, converting_q, finishes, starts, converts, unused_subtracted;

  assign words = (bits + 10'(WordBits - 1)) / 10'(WordBits);
  assign doublings = 10'(2 * WordBits) * words - bits;  // from 2^n to R^2
  assign power = SumBits'(1) << bits;

  assign converts = state_q == Correct && !converting_q;
  assign finishes = state_q == Correct && converting_q && !result_valid_o;
  assign modulus_ready_o = state_q == Idle;
  assign operand_ready_o = modulus_loaded && !modulus_valid_i && (modulus_ready_o || finishes);
  assign starts = operand_valid_i && operand_ready_o;

  always_comb begin
    state_d = state_q;
    case (state_q)
      Seed: state_d = Double;
      Double: if (count_q == '0) state_d = Idle;
      Row: state_d = Reduce;
      Reduce: state_d = count_q == 10'd1 ? Correct : Row;
      default: if (finishes) state_d = Idle;
    endcase
    if (modulus_changes) state_d = Seed;
    if (starts || converts) state_d = Row;
  end

  montgomery_row #(
      .WordBits(WordBits)
  ) u_row (
      .t_i   (t_q),
      .word_i(state_q == Row ? a_q[WordBits-1:0] : q_q),
      .row_i (state_q == Row ? b_q : modulus),
      .sum_o (sum)
  );

  always_ff @(posedge clk_i) begin
    state_q <= rst_ni ? state_d : Idle;

    if (starts || converts) begin
      a_q <= converts ? reduced : a_i;
      b_q <= converts ? r_squared_q : b_i;
      t_q <= '0;
      count_q <= words;
      converting_q <= converts;
    end else if (state_q == Seed) begin
      t_q <= power;
      count_q <= doublings;
    end else if (state_q == Double) begin
      t_q <= SumBits'({reduced, 1'b0});
      count_q <= count_q - 10'd1;
      r_squared_q <= reduced;
    end else if (state_q == Row) begin
      t_q <= sum;
      q_q <= sum[WordBits-1:0] * inverse;
    end else if (state_q == Reduce) begin
      t_q <= sum >> WordBits;
      a_q <= a_q >> WordBits;
      count_q <= count_q - 10'd1;
    end
  end

  modmul_modulus u_modulus (
      .clk_i,
      .rst_ni,
      .load_i   (modulus_valid_i && modulus_ready_o),
      .modulus_i,
      .changes_o(modulus_changes),
      .loaded_o (modulus_loaded),
      .modulus_o(modulus),
      .bits_o   (bits)
  );

  montgomery_inverse #(
      .WordBits(WordBits)
  ) u_inverse (
      .clk_i,
      .start_i  (state_q == Seed),
      .modulus_i(modulus[WordBits-1:0]),
      .inverse_o(inverse)
  );

  modmul_corrector u_corrector (
      .value_i     (t_q[MaxBits:0]),
      .modulus_i   (modulus),
      .subtracted_o(unused_subtracted),
      .value_o     (reduced)
  );

  modmul_result u_result (
      .clk_i,
      .rst_ni,
      .write_i (finishes),
      .result_i(reduced),
      .valid_o (result_valid_o),
      .ready_i (result_ready_i),
      .result_o
  );

  assign status_o.state = state_q;
  assign status_o.multiplying = (state_q == Row || state_q == Reduce || state_q == Correct) && !converting_q;
  assign status_o.iterating = state_q == Double && count_q != '0;
  assign status_o.multiplier = state_q == Row || state_q == Reduce;
  assign status_o.adder = state_q == Row || state_q == Reduce;
  assign status_o.side_adder = 1'b0;
  assign status_o.corrector = state_q == Double || converts || finishes;

endmodule
