; A squaring routine to start from: mulbench run multiprecision --kernel square.S
;
;   void square(uint8_t *result, const uint8_t *a);
;
; Column by column, with each cross product added twice. The assembler unrolls it for MULBENCH_BYTES.
#if !MULBENCH_SQUARE
#error "this kernel only squares"
#elif MULBENCH_BYTES > 64
#error "ldd reaches only 64 bytes"
#endif

#define LOW r18
#define MIDDLE r19
#define HIGH r20
#define ZERO r21

.macro add_product
    add LOW, r0
    adc MIDDLE, r1
    adc HIGH, ZERO
.endm

; Adds a[i] * a[j], a[i + 1] * a[j - 1] and so on, up to the diagonal.
.macro add_column i, j
    .if \i < \j
        ldd r22, Z + \i
        ldd r23, Z + \j
        mul r22, r23
        add_product
        add_product
        add_column (\i + 1), (\j - 1)
    .elseif \i == \j
        ldd r22, Z + \i
        mul r22, r22
        add_product
    .endif
.endm

    .text
    .global square
square:
    movw r26, r24           ; X = result
    movw r30, r22           ; Z = a
    clr LOW
    clr MIDDLE
    movw HIGH, LOW          ; and ZERO
    .set column, 0
    .rept 2 * MULBENCH_BYTES - 1
        .if column < MULBENCH_BYTES
            add_column 0, column
        .else
            add_column (column - MULBENCH_BYTES + 1), (MULBENCH_BYTES - 1)
        .endif
        st X+, LOW
        mov LOW, MIDDLE
        mov MIDDLE, HIGH
        clr HIGH
        .set column, column + 1
    .endr
    st X, LOW
    clr r1                  ; avr-gcc's code relies on it
    ret
