; The loops of table_engine.h. Only counts steer their branches.
#include "plugins/rainbow/avr/firmware/registers.inc"

        .equ    STRIP, RAINBOW_OIL
        .equ    SUM, 26 - STRIP         ; a strip fills the registers from here to r25

        .section .bss
        .balign 256
        .global product_tables
product_tables:
        .skip   256 * RAINBOW_VINEGAR

; Entries i and i + 1 differ by the scalar times (i xor (i + 1)), a run of low ones. The step for a run of
; `bits` ones is in r(17 + bits).
.macro ENTRIES bits
        .if \bits == 0
        st      X+, r0
        .else
        ENTRIES (\bits-1)
        eor     r0, 17+\bits
        ENTRIES (\bits-1)
        .endif
.endm

; void fill_products(uint8_t table[256], const uint8_t steps[8])
FUNCTION fill_products
        movw    r26, r24
        movw    r30, r22
        FOR_EACH 18, 8, ld each, Z+
        clr     r0
        eor     r25, r24
1:      ENTRIES 6
        eor     r0, r24
        eor     r24, r25                ; the steps between quarters are 7, 8 and 7 ones
        tst     r26
        breq    2f
        rjmp    1b
2:      ret

; void load_strip(uint8_t *strip, uint32_t address)
FUNCTION load_strip
        movw    r26, r24
        movw    r30, r20
        out     _SFR_IO_ADDR(RAMPZ), r22
        .rept   STRIP
        elpm    r0, Z+
        st      X+, r0
        .endr
        ret

; With the sum's address in r24, the strips at Z and their count in r`count`. The byte read is the low half of
; X, whose high half is the scalar's table.
.macro ACCUMULATE read, count
        SAVE    SUM
        movw    r28, r24
        ldi     r27, hi8(product_tables)
        mov     r1, \count
        add     r1, r27
        FOR_EACH SUM, STRIP, ld each, Y+
1:      .set    each, SUM
        .rept   STRIP
        \read   r26, Z+
        ld      r0, X
        eor     each, r0
        .set    each, each + 1
        .endr
        inc     r27
        cpse    r27, r1
        rjmp    1b
        sbiw    r28, STRIP
        FOR_EACH SUM, STRIP, st Y+, each
        clr     r1
        RESTORE_AND_RETURN SUM
.endm

; void accumulate_from_flash(uint8_t *sum, uint32_t strips, uint8_t count), for a count above 0
FUNCTION accumulate_from_flash
        movw    r30, r20
        out     _SFR_IO_ADDR(RAMPZ), r22
        ACCUMULATE elpm, 18

; void accumulate_from_ram(uint8_t *sum, const uint8_t *strips, uint8_t count)
FUNCTION accumulate_from_ram
        movw    r30, r22
        ACCUMULATE ld, 20

; void eliminate_below(uint8_t *corner, const uint8_t *const *pivot_row, const uint16_t *logs, uint8_t rows)
;
; Adds to each of the rows below `corner` the pivot row times the row's first entry. The pivot row has
; rows + 1 entries, each given as a place in the antilogarithms.
        .equ    ENTRY_WORDS, 8
FUNCTION eliminate_below
        SAVE    14
        movw    r28, r24
        adiw    r28, STRIP + 1
        ldi     r19, STRIP - 1
        sub     r19, r18                ; the entries of a row to pass over
        ldi     r24, ENTRY_WORDS
        mul     r19, r24
        movw    r16, r0
        clr     r1
        subi    r16, lo8(-(pm(2f)))
        sbci    r17, hi8(-(pm(2f)))
1:      ld      r0, Y+
        movw    r30, r20
        add     r30, r0
        adc     r31, r1
        add     r30, r0
        adc     r31, r1
        lpm     r14, Z+
        lpm     r15, Z
        movw    r26, r22
        movw    r30, r16
        ijmp
2:      .rept   STRIP
        ld      r30, X+
        ld      r31, X+
        add     r30, r14
        adc     r31, r15
        lpm     r0, Z
        ld      r24, Y
        eor     r24, r0
        st      Y+, r24
        .endr
        add     r28, r19
        adc     r29, r1
        dec     r18
        breq    3f
        rjmp    1b
3:      RESTORE_AND_RETURN 14
