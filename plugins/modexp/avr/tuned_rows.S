; What tuned_firmware.cpp needs besides C++: its kernels, and sums that keep the carry flag.

#include "engine/avr/firmware/kernel_slot.inc"

kernel_slot long_multiply
kernel_slot long_square
kernel_slot half_multiply

; uint8_t name(uint8_t *x, const uint8_t *other, uint8_t bytes)
.macro in_place name, operation
    .section .text.\name,"ax",@progbits
    .global \name
\name:
    movw r30, r24
    movw r26, r22
    lsr r20
    lsr r20                 ; also clears the carry
1:
    .rept 4
        ld r18, Z
        ld r0, X+
        \operation r18, r0
        st Z+, r18
    .endr
    dec r20
    brne 1b
    ldi r24, 0
    rol r24
    ret
.endm

in_place add_into, adc
in_place subtract_from, sbc
