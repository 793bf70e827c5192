modmul_pkg.sv
modmul_modulus.sv
modmul_result.sv
modmul_adder.sv
modmul_corrector.sv
montgomery_inverse.sv
montgomery_row.sv
montgomery.sv
