modmul_pkg.sv
modmul_modulus.sv
modmul_result.sv
interleaved.sv
