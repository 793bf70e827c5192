; Shared by the assembly files. Registers are given by number, so that macros can count through them.
#include <avr/io.h>

.macro FUNCTION name
        .section .text.\name, "ax", @progbits
        .global \name
\name:
.endm

; Repeats an instruction with `each` going from `first` through `count` registers.
.macro FOR_EACH first, count, instruction:vararg
        .set    each, \first
        .rept   \count
        \instruction
        .set    each, each + 1
        .endr
.endm

; Keeps the caller's Y, and its registers from r`first` to r17.
.macro SAVE first
        push    r28
        push    r29
        FOR_EACH \first, 18-\first, push each
.endm

.macro RESTORE_AND_RETURN first
        FOR_EACH \first, 18-\first, pop 17+\first-each
        pop     r29
        pop     r28
        ret
.endm
