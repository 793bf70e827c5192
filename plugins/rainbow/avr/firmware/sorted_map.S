; The loops of sorted_map.h. A column's node is two bytes, the address of the next node in its list, whose high
; byte is 0 at the end. Nodes lie in the order of the columns, so a node's address gives its column's.
#include "plugins/rainbow/avr/firmware/registers.inc"

        .equ    HALF, RAINBOW_OIL       ; of a column: as much as the registers hold
        .equ    SUM, 26 - HALF
        .equ    VARIABLES, RAINBOW_VINEGAR + 2 * RAINBOW_OIL
        .equ    INDEX_BYTES, 4 * (VARIABLES + 3)

        .section .bss
        .balign 256
heads_low:
        .skip   256
heads_high:
        .skip   256
times_generator:
        .skip   256
        .global nodes, half_column
        .equ    half_column, HALF
nodes:  .skip   (VARIABLES + 1) * (VARIABLES + 2)

; void start_lists(const uint8_t times_generator_in_flash[256])
FUNCTION start_lists
        movw    r30, r24
        ldi     r26, 0
        ldi     r27, hi8(heads_high)
1:      .rept   8
        st      X+, r1
        .endr
        tst     r26
        brne    1b
2:      .rept   8
        lpm     r0, Z+
        st      X+, r0
        .endr
        tst     r26
        brne    2b
        ret

; Puts the node at X at the head of the list for r30 + r18. Z's page alternates between the heads' halves.
.macro LINK first, second, turn
        add     r30, r18
        adc     r30, r1
        ld      \first, Z
        st      Z, \first+2
        \turn   r31
        ld      \second, Z
        st      Z, \second+2
        st      X+, r24
        st      X+, r25
.endm

; void link_columns(uint16_t first_column, const uint8_t *logs, uint8_t count, uint8_t factor_log)
;
; A zero among the logarithms is a column to leave out. One more follows them, so one test serves for both.
FUNCTION link_columns
        SAVE    18
        movw    r26, r24
        add     r26, r24
        adc     r27, r25
        subi    r26, lo8(-(nodes - 2))
        sbci    r27, hi8(-(nodes - 2))
        movw    r28, r22
        add     r20, r22
        inc     r20                     ; the low byte of Y once it has passed the last zero
1:      adiw    r26, 2
        ldi     r31, hi8(heads_low)
        rjmp    3f
2:      LINK    24, 25, inc
        ld      r30, Y+
        tst     r30
        breq    4f
        LINK    25, 24, dec
3:      ld      r30, Y+
        tst     r30
        brne    2b
4:      cpse    r28, r20
        rjmp    1b
        RESTORE_AND_RETURN 18

; void name(uint8_t values[HALF]), for the half of each column that starts at `offset`
;
; A column's address is HALF times its node's, less a bias that sorted_map.ld works out. The key's pieces
; adjoin, and follow the index.
.macro SUM_HALF name, offset
FUNCTION \name
        SAVE    SUM
        push    r24
        push    r25
        FOR_EACH SUM, HALF, clr each
        ldi     r28, HALF
        ldi     r30, 255
1:      push    r30
        ldi     r31, hi8(heads_low)
        ld      r26, Z
        inc     r31
        ld      r27, Z
        tst     r27
        brne    2f
        rjmp    3f
2:      mul     r26, r28
        movw    r30, r0
        mul     r27, r28
        ldi     r29, 0
        add     r31, r0
        adc     r29, r1
        subi    r30, lo8(node_bias - INDEX_BYTES - \offset)
        sbci    r31, hi8(node_bias - INDEX_BYTES - \offset)
        sbci    r29, hh8(node_bias - INDEX_BYTES - \offset)
        out     _SFR_IO_ADDR(RAMPZ), r29
        .set    each, SUM
        .rept   HALF
        elpm    r0, Z+
        eor     each, r0
        .set    each, each + 1
        .endr
        ld      r0, X+
        ld      r27, X
        mov     r26, r0
        tst     r27
        brne    2b
3:      ldi     r27, hi8(times_generator)
        .set    each, SUM
        .rept   HALF
        mov     r26, each
        ld      each, X
        .set    each, each + 1
        .endr
        pop     r30
        dec     r30
        breq    4f
        rjmp    1b
4:      pop     r27
        pop     r26
        FOR_EACH SUM, HALF, st X+, each
        clr     r1
        RESTORE_AND_RETURN SUM
.endm

        SUM_HALF sum_first_half, 0
        SUM_HALF sum_second_half, HALF
