// The divisions by powers of two, which are a choice of wires for each size n.
// Up to 256 bits a product is whole in P. Above, it is summed in A, or for a * b in C.
module choe_shin_slices (
    input  choe_shin_pkg::size_e size_i,
    input  logic [527:0]      p_i,
    input  logic [1051:0]     a_i,
    input  logic [1051:0]     c_i,
    output logic [525:0]      u_o,        // a * b >> n-2
    output logic [525:0]      q_o,        // u * mu >> n+5
    output logic [525:0]      h_o,        // C >> n
    output logic [525:0]      power_o,    // 2^n
    output logic [525:0]      mask_o,     // 2^n - 1
    output logic [1051:0]     dividend_o  // 2^(2n+3)
);

  localparam int Sizes = 5;
  // The size has any code at power-up, and a Verilated model reads an entry before it checks the index.
  localparam int Codes = 8;

  (* mem2reg *) logic [525:0] u[Codes], q[Codes], h[Codes], power[Codes], mask[Codes];
  (* mem2reg *) logic [1051:0] dividend[Codes];

  for (genvar code = Sizes; code < Codes; code++) begin : g_spare
    assign {u[code], q[code], h[code], power[code], mask[code], dividend[code]} = 'x;
  end

  for (genvar size = 0; size < Sizes; size++) begin : g_size
    localparam int N = size == 4 ? 521 : size == 3 ? 384 : 192 + 32 * size;
    if (N <= 256) begin : g_narrow
      assign u[size] = 526'(p_i[N-2+:N+4]);
      assign q[size] = 526'(p_i[N+5+:N+2]);
    end else begin : g_wide
      assign u[size] = 526'(c_i[N-2+:N+4]);
      assign q[size] = 526'(a_i[N+5+:N+2]);
    end
    assign h[size] = 526'(c_i[N+:N+4]);
    assign power[size] = 526'd1 << N;
    assign mask[size] = 526'({N{1'b1}});
    assign dividend[size] = 1052'd1 << (2 * N + 3);
  end

  assign u_o = u[size_i];
  assign q_o = q[size_i];
  assign h_o = h[size_i];
  assign power_o = power[size_i];
  assign mask_o = mask[size_i];
  assign dividend_o = dividend[size_i];

  logic unused_bits;
  assign unused_bits = ^{p_i, a_i, c_i};

endmodule
