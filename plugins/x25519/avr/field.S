; Arithmetic modulo p = 2^255 - 19 on 32 bytes, lowest first, with no branch.
;
; Each function reduces in one pass, by working from the top: it finds the top byte first, keeps its low seven
; bits, and sends 19 times the rest in at the bottom as a carry. What then carries into the top byte is too
; small to overflow it. A result is any 256-bit representative, and may take an operand's place.

#include "engine/avr/firmware/kernel_slot.inc"

kernel_slot long_multiply
kernel_slot long_square

.macro function name
    .section .text.\name,"ax",@progbits
    .global \name
\name:
.endm

; void field_reduce(uint8_t out[32], uint8_t product[64]), which changes the product.
; 2^256 = 38 modulo p. The top byte of the result is at most 127 + 39.
SUM = 18      ; to 21
ODD = 22      ; and 23
CARRY = 24
FACTOR = 25
ZERO = 16
BYTE = 17

; SUM and r1 = the four high bytes times 38, plus the four low bytes, plus CARRY. The even bytes' products
; do not overlap each other, nor do the odd ones', so one addition joins them.
.macro fold_four at
    .irp move, 0, 2, 1
        ldd BYTE, Z + 32 + \at + \move
        mul BYTE, FACTOR
        .if \move == 1
            movw ODD, r0
        .else
            movw SUM + \move, r0
        .endif
    .endr
    ldd BYTE, Z + 35 + \at
    mul BYTE, FACTOR
    add SUM, CARRY
    adc SUM + 1, ODD
    adc SUM + 2, ODD + 1
    adc SUM + 3, r0
    adc r1, ZERO
    ldd BYTE, Z + \at
    add SUM, BYTE
    .irp i, 1, 2, 3
        ldd BYTE, Z + \at + \i
        adc SUM + \i, BYTE
    .endr
    adc r1, ZERO
.endm

.macro store_four
    .irp i, 0, 1, 2, 3
        st X+, SUM + \i
    .endr
.endm

function field_reduce
    push ZERO
    push BYTE
    movw r26, r24
    movw r30, r22
    clr ZERO
    ldi FACTOR, 38

    ldd BYTE, Z + 63
    mul BYTE, FACTOR
    ldd BYTE, Z + 31
    add r0, BYTE
    adc r1, ZERO
    lsl r0
    rol r1                  ; at most 77
    lsr r0
    std Z + 31, r0
    std Z + 63, ZERO
    ldi BYTE, 19
    mul r1, BYTE
    mov CARRY, r0
    push r1                 ; this first carry has two bytes
    fold_four 0
    pop BYTE
    add SUM + 1, BYTE
    adc SUM + 2, ZERO
    adc SUM + 3, ZERO
    adc r1, ZERO
    store_four
    .irp at, 4, 8, 12, 16, 20, 24, 28
        mov CARRY, r1
        fold_four \at
        store_four
    .endr

    clr r1
    pop BYTE
    pop ZERO
    ret

; void field_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]), and field_subtract.
; Three numbers meet in each byte, so the carry may be 2: it lives in a register, between runs of six bytes.
TOP = 25

.macro run_of count, first, next
    .irp i, 0, 1, 2, 3, 4, 5
        .if \i < \count
            ld SUM + \i, Y+
            .if \i == 0
                \first SUM, CARRY
            .else
                \next SUM + \i, r1
            .endif
        .endif
    .endr
    ldi CARRY, 0
    rol CARRY
    .irp i, 0, 1, 2, 3, 4, 5
        .if \i < \count
            ld r0, Z+
            .if \i == 0
                \first SUM, r0
            .else
                \next SUM + \i, r0
            .endif
            st X+, SUM + \i
        .endif
    .endr
    adc CARRY, r1
.endm

.macro take_operands
    push r28
    push r29
    movw r26, r24
    movw r28, r22
    movw r30, r20
    ldd TOP, Y + 31
    ldd r0, Z + 31
.endm

.macro finish_with first, next
    .irp count, 6, 6, 6, 6, 6, 1
        run_of \count, \first, \next
    .endr
    \first TOP, CARRY
    st X, TOP
    pop r29
    pop r28
    ret
.endm

; For any operands. The top byte of the result is at most 127 + 2.
function field_add
    take_operands
    add TOP, r0
    sbc CARRY, CARRY
    andi CARRY, 38
    lsl TOP
    sbc r18, r18
    andi r18, 19
    add CARRY, r18
    lsr TOP
    finish_with add, adc

; The top byte of b must be below 255. It adds p once or twice if the top byte needs that to reach 2, which
; covers the borrow.
function field_subtract
    take_operands
    sub TOP, r0
    sbc r18, r18
    subi TOP, 2
    sbci r18, 0             ; all ones if the top is short
    mov CARRY, TOP
    com CARRY
    lsl CARRY
    sbc CARRY, CARRY
    and CARRY, r18          ; all ones if it is short by more than 128
    andi CARRY, 19
    mov r19, r18
    andi r19, 19
    add CARRY, r19
    andi r18, 0x80
    com r18
    and TOP, r18
    subi TOP, -2
    finish_with sub, sbc

; void long_times_a24(uint8_t product[64], const uint8_t a[32]): a times 121665 = 0x01db41.
LOW_FACTOR = 22
HIGH_FACTOR = 23

; The running sum has four bytes, and its registers turn round by one for each byte that leaves.
.macro scale_byte s0, s1, s2, s3
    ld r24, Z+
    clr \s3
    mul r24, LOW_FACTOR
    add \s0, r0
    adc \s1, r1
    adc \s2, r24
    adc \s3, r25
    mul r24, HIGH_FACTOR
    add \s1, r0
    adc \s2, r1
    adc \s3, r25
    st X+, \s0
.endm

function long_times_a24
    movw r26, r24
    movw r30, r22
    ldi LOW_FACTOR, 0x41
    ldi HIGH_FACTOR, 0xdb
    .irp register, r18, r19, r20, r25
        clr \register
    .endr
    .rept 8
        scale_byte r18, r19, r20, r21
        scale_byte r19, r20, r21, r18
        scale_byte r20, r21, r18, r19
        scale_byte r21, r18, r19, r20
    .endr
    clr r1
    .irp register, r18, r19, r20
        st X+, \register
    .endr
    .rept 29
        st X+, r1
    .endr
    ret
