; SHA-256's compression function (FIPS 180-4), with no branch on data.
;
; The state is the words h down to a, each little-endian: the digest backwards. The frame holds the state and
; then the 64 words of the schedule. Each round puts its new a over the word that it has used, so the eight
; working variables slide up the frame and never move.
#include "plugins/rainbow/avr/firmware/registers.inc"

        .equ    FRAME, 32 + 256
        ; Words, by their lowest register.
        .equ    A, 4
        .equ    E, 8
        .equ    T, 12
        .equ    U, 16
        .equ    V, 20
        .equ    ROUNDS, 24

.macro COPY to, from
        movw    \to, \from
        movw    \to+2, \from+2
.endm

; `from` is rotated right by whole bytes on the way, which costs nothing.
.macro COMBINE low, high, to, from, bytes
        \low    \to, \from+(\bytes&3)
        FOR_EACH 1, 3, \high \to+each, \from+((each+\bytes)&3)
.endm

.macro XOR to, from, bytes=0
        COMBINE eor, eor, \to, \from, \bytes
.endm

.macro PLUS to, from, bytes=0
        COMBINE add, adc, \to, \from, \bytes
.endm

.macro LOAD word
        FOR_EACH \word, 4, ld each, Y+
.endm

.macro LOAD_AT word, offset
        FOR_EACH 0, 4, ldd \word+each, Y+\offset+each
.endm

.macro ROTATE_LEFT word, bits
        .rept   \bits
        lsl     \word
        FOR_EACH \word+1, 3, rol each
        adc     \word, r1
        .endr
.endm

.macro ROTATE_RIGHT word, bits
        mov     r0, \word
        .rept   \bits
        lsr     r0
        FOR_EACH 0, 4, ror \word+3-each
        .endr
.endm

; void sha256_compress(uint8_t state[32], const uint8_t block[64])
FUNCTION sha256_compress
        SAVE    2
        movw    r2, r24
        in      r28, _SFR_IO_ADDR(SPL)
        in      r29, _SFR_IO_ADDR(SPH)
        subi    r28, lo8(FRAME)
        sbci    r29, hi8(FRAME)
        out     _SFR_IO_ADDR(SPL), r28
        out     _SFR_IO_ADDR(SPH), r29
        adiw    r28, 1

        movw    r26, r28
        movw    r30, r2
        ldi     ROUNDS, 8
1:      FOR_EACH T, 4, ld each, Z+
        FOR_EACH T, 4, st X+, each
        dec     ROUNDS
        brne    1b
        movw    r30, r22
        ldi     ROUNDS, 16
2:      FOR_EACH 0, 4, ld T+3-each, Z+
        FOR_EACH T, 4, st X+, each
        dec     ROUNDS
        brne    2b

        ; Y is at w[t - 15], X at w[t], and A holds w[t - 16].
        adiw    r28, 32
        LOAD    A
        ldi     ROUNDS, 48
schedule:
        LOAD_AT T, 4*8                  ; w[t - 7]
        PLUS    T, A
        LOAD_AT E, 4*13                 ; w[t - 2]
        COPY    U, E
        ROTATE_RIGHT U, 2
        XOR     U, E
        ROTATE_RIGHT U, 1               ; rotations by 17 and 19, but for two bytes
        .rept   2
        lsr     E+3
        ror     E+2
        ror     E+1
        .endr
        eor     U+2, E+1                ; the shift by 10
        eor     U+3, E+2
        eor     U+0, E+3
        PLUS    T, U, 2
        LOAD    A
        COPY    U, A
        .rept   3
        lsr     U+3
        FOR_EACH 0, 3, ror U+2-each
        .endr
        COPY    V, A
        ROTATE_LEFT V, 1
        XOR     U, V, 1                 ; by 7
        COPY    V, A
        ROTATE_RIGHT V, 2
        XOR     U, V, 2                 ; by 18
        PLUS    T, U
        FOR_EACH T, 4, st X+, each
        dec     ROUNDS
        breq    3f
        rjmp    schedule

3:      subi    r28, lo8(32 + 4*49)
        sbci    r29, hi8(32 + 4*49)
        LOAD_AT E, 12
        LOAD_AT A, 28
        ldi     r30, lo8(round_constants)
        ldi     r31, hi8(round_constants)
        ldi     ROUNDS, 64
round:  LOAD    T                       ; h
        FOR_EACH U, 4, lpm each, Z+
        PLUS    T, U
        LOAD    U                       ; g
        LOAD    V                       ; f
        XOR     V, U
        COMBINE and, and, V, E, 0
        XOR     V, U
        PLUS    T, V                    ; the choice
        COPY    U, E
        ROTATE_RIGHT U, 2
        XOR     U, E, 2
        ROTATE_RIGHT U, 1               ; rotations by 11 and 25, but for a byte
        ROTATE_LEFT E, 2                ; by 6, but for a byte
        XOR     U, E
        PLUS    T, U, 1
        LOAD_AT U, 20                   ; w[t]
        PLUS    T, U
        adiw    r28, 4
        movw    r26, r28
        LOAD    E                       ; d
        PLUS    E, T
        FOR_EACH E, 4, st X+, each
        LOAD    U                       ; c
        LOAD    V                       ; b
        XOR     U, A
        XOR     V, A
        COMBINE and, and, U, V, 0
        XOR     U, A
        PLUS    T, U                    ; the majority
        COPY    U, A
        ROTATE_LEFT U, 1
        XOR     U, A, 1
        ROTATE_LEFT U, 2                ; rotations by 13 and 22, but for two bytes
        ROTATE_RIGHT A, 2
        XOR     A, U, 2
        PLUS    A, T
        adiw    r26, 12
        FOR_EACH A, 4, st X+, each
        sbiw    r28, 24
        dec     ROUNDS
        breq    4f
        rjmp    round

4:      movw    r30, r2
        movw    r26, r2
        ldi     ROUNDS, 8
5:      LOAD    T
        FOR_EACH U, 4, ld each, Z+
        PLUS    T, U
        FOR_EACH T, 4, st X+, each
        dec     ROUNDS
        brne    5b
        sbiw    r28, 1
        out     _SFR_IO_ADDR(SPL), r28
        out     _SFR_IO_ADDR(SPH), r29
        RESTORE_AND_RETURN 2

        .section .progmem.sha256, "a", @progbits
        .global sha256_first_state
sha256_first_state:
        .long   0x5be0cd19, 0x1f83d9ab, 0x9b05688c, 0x510e527f, 0xa54ff53a, 0x3c6ef372, 0xbb67ae85, 0x6a09e667
round_constants:
        .long   0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5
        .long   0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174
        .long   0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da
        .long   0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967
        .long   0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85
        .long   0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070
        .long   0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3
        .long   0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2
