// Macros for products on x86-64 with BMI2 and ADX.
//
// An integer is cut into blocks of W digits, where W is 2 to 8. Everything is built from one row: a window of
// W digits in r8 and up, plus a block times one digit, plus one digit from memory. That fits W+1 digits, so the
// lowest is stored and the window has moved up by one. mulx leaves the flags alone; adcx carries through CF
// only and adox through OF only, so the low and the high halves of the products are added in two chains.
//
//   rsi  the block          rcx  the digits that multiply it      rdi  where the window is in the product
//   rdx  the row's digit    rax  a low half                       rbx  the digit that leaves       rbp  zero

// Applies a macro to each of the first `width` registers of the window, with its index and its neighbours.
.macro each_register action, width
  \action \width, 0, %r8, %rbx, %r9
  .if \width > 1
    \action \width, 1, %r9, %r8, %r10
  .endif
  .if \width > 2
    \action \width, 2, %r10, %r9, %r11
  .endif
  .if \width > 3
    \action \width, 3, %r11, %r10, %r12
  .endif
  .if \width > 4
    \action \width, 4, %r12, %r11, %r13
  .endif
  .if \width > 5
    \action \width, 5, %r13, %r12, %r14
  .endif
  .if \width > 6
    \action \width, 6, %r14, %r13, %r15
  .endif
  .if \width > 7
    \action \width, 7, %r15, %r14, %rbp
  .endif
.endm

.macro clear width, k, here, below, above
  xor \here, \here
.endm

.macro load width, k, here, below, above
  mov 8*\k(%rdi), \here
.endm

.macro store width, k, here, below, above
  mov \here, 8*\k(%rdi)
.endm

.macro add_stored width, k, here, below, above
  adc 8*\k(%rdi), \here
.endm

// rdx is 0 or 1. A product chooses without touching the borrow, and with no address that depends on it.
.macro subtract_times width, k, here, below, above
  mulx 8*\k(%rsi), %rax, %rbp
  sbb %rax, \here
.endm

.macro column width, k, here, below, above
  mulx 8*\k(%rsi), %rax, \here
  adcx %rax, \below
  .if \k + 1 < \width
    adox \above, \here
  .else
    adox %rbp, \here
    adcx %rbp, \here
  .endif
.endm

// `added` is 0 where the product has nothing yet.
.macro row width, j, added
  mov 8*\j(%rcx), %rdx
  xor %ebp, %ebp
  mov %r8, %rbx
  .if \added
    adox 8*\j(%rdi), %rbx
  .endif
  each_register column, \width
  mov %rbx, 8*\j(%rdi)
.endm

// The products of a block's digits with each other: row j has the j digits below its own.
.macro triangle width, added
  each_register clear, \width
  mov %rsi, %rcx
  .irp j, 1, 2, 3, 4, 5, 6, 7
    .if \j < \width
      row \j, \j, \added
    .endif
  .endr
  add $(8*\width), %rcx
  add $(8*\width), %rdi
.endm

// Doubles two digits of the product in one carry chain, and adds a digit's square in the other.
.macro diagonal j
  mov 8*\j(%rsi), %rdx
  mulx %rdx, %rax, %rbx
  mov 16*\j(%rdi), %r8
  mov 16*\j+8(%rdi), %r9
  adcx %r8, %r8
  adox %rax, %r8
  adcx %r9, %r9
  adox %rbx, %r9
  mov %r8, 16*\j(%rdi)
  mov %r9, 16*\j+8(%rdi)
.endm
