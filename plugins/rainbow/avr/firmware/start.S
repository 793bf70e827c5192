; The reset vector. No interrupt is enabled, the chip sets the stack pointer itself, and no variable needs a
; first value.
        .section .vectors, "ax", @progbits
        .global reset
reset:  clr     r1
1:      call    serve
        break                           ; for a debugger to empty and fill the mailbox
        rjmp    1b
