mulbench_add_study(multiprecision FOLDERS avr lesson ENGINE avr LIBRARIES mulbench_avr_kernels mulbench_avr_user)
mulbench_embed_text(multiprecision avr/sketch.ino)
