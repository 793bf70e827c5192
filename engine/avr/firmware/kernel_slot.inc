; A function that jumps to a generated kernel, once link_kernels() has filled in the address.
.macro kernel_slot name
    .section .text.\name,"ax",@progbits
    .global \name
\name:
    jmp 0
.endm
