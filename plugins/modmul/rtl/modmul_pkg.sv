// What the modular multipliers share. All of them have the same ports:
//
//   clk_i, rst_ni                                    rising edge; synchronous reset, active low
//   modulus_valid_i, modulus_ready_o, modulus_i      M, of 64 to 521 bits
//   operand_valid_i, operand_ready_o, a_i, b_i       a, b < M
//   result_valid_o, result_ready_i, result_o         a * b mod M, in the order of the operands
//   status_o                                         for observers only; it may be left open
//
// A channel transfers on an edge at which its valid and ready are both high. Operands use the last modulus
// transferred before them. A modulus goes first: operand_ready_o is low while modulus_valid_i is high, which
// is the only path from an input to an output. A reset drops the modulus and all work in progress.
package modmul_pkg;

  localparam int MaxBits = 521;

  // What a core does in the present cycle.
  typedef struct packed {
    logic [3:0] state;  // each core has its own
    logic multiplying;  // it forms a * b, and has not begun to reduce
    logic iterating;  // once in each iteration of the set-up
    // The blocks whose output is used:
    logic multiplier;
    logic adder;
    logic side_adder;
    logic corrector;
  } status_t;

endpackage
