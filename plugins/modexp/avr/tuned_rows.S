; What tuned_firmware.cpp needs besides C++: its kernels, and sums that keep the carry flag.

#include "engine/avr/firmware/kernel_slot.inc"

kernel_slot long_multiply
kernel_slot long_square
kernel_slot half_multiply
kernel_slot most_multiply
kernel_slot rest_multiply

; uint8_t name(uint8_t *out, const uint8_t *a, const uint8_t *b, uint8_t bytes, uint8_t carry)
.macro sum name, operation
    .section .text.\name,"ax",@progbits
    .global \name
\name:
    movw r30, r24
    movw r24, r28           ; the caller's Y
    movw r26, r22
    movw r28, r20
    lsr r18
    lsr r18
    mov r19, r16
    lsr r19
1:
    .rept 4
        ld r19, X+
        ld r0, Y+
        \operation r19, r0
        st Z+, r19
    .endr
    dec r18
    brne 1b
    movw r28, r24
    ldi r24, 0
    rol r24
    ret
.endm

sum add_bytes, adc
sum subtract_bytes, sbc
