// Montgomery products and squares for x86-64 with BMI2 and ADX. scalar_power.cpp has the same in C++.
//
// An integer is cut into blocks of W digits, where W is 2 to 8. Everything is built from one row: a window of
// W digits in r8 and up, plus a block times one digit, plus one digit from memory. That fits W+1 digits, so the
// lowest is stored and the window has moved up by one. mulx leaves the flags alone; adcx carries through CF
// only and adox through OF only, so the low and the high halves of the products are added in two chains.
//
//   rsi  the block          rcx  the digits that multiply it      rdi  where the window is in the product
//   rdx  the row's digit    rax  a low half                       rbx  the digit that leaves       rbp  zero
#if defined(__x86_64__) && defined(__ELF__)

// ScalarContext
#define MODULUS 0
#define ZEROS 8
#define PRODUCT 16
#define MINUS_INVERSE 24
#define DIGITS 40

// The frame, which starts with a block of Montgomery's multipliers.
#define ROWS_END 64
#define CONTEXT 72
#define OUT 80
#define FIRST 88
#define FIRST_END 96
#define SECOND 104
#define PLACE 112
#define CARRY 120
#define INVERSE 128
#define FRAME 152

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

.macro subtract width, k, here, below, above
  sbb 8*\k(%rsi), \here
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

// A subroutine: a row for each digit from rcx up to ROWS_END.
.macro rows name, width, added
  .p2align 5
\name:
  .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    .if \j < \width
      row \width, \j, \added
    .endif
  .endr
  add $(8*\width), %rcx
  add $(8*\width), %rdi
  cmp ROWS_END+8(%rsp), %rcx
  jne \name
  ret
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

// Leaves the product's address in rdi, and the length of an integer in bytes in rax.
.macro open_frame name
  .p2align 5
  .type \name, @function
\name:
  endbr64
  .irp saved, %rbx, %rbp, %r12, %r13, %r14, %r15
    push \saved
  .endr
  sub $FRAME, %rsp
  mov %rdi, OUT(%rsp)
  mov %rdx, CONTEXT(%rsp)
  mov PRODUCT(%rdx), %rdi
  mov DIGITS(%rdx), %rax
  shl $3, %rax
  mov %rdi, PLACE(%rsp)
.endm

.macro close_frame
  add $FRAME, %rsp
  .irp saved, %r15, %r14, %r13, %r12, %rbp, %rbx
    pop \saved
  .endr
  ret
.endm

// Each block of a times all of b.
.macro multiply width
  open_frame multiply_\width
  mov %rcx, SECOND(%rsp)
  lea (%rsi,%rax), %rdx
  mov %rdx, FIRST_END(%rsp)
  add %rcx, %rax
  mov %rax, ROWS_END(%rsp)
  each_register clear, \width
  call first_rows_\width
1:
  each_register store, \width
  add $(8*\width), %rsi
  cmp FIRST_END(%rsp), %rsi
  je reduce_\width
  addq $(8*\width), PLACE(%rsp)
  mov PLACE(%rsp), %rdi
  mov SECOND(%rsp), %rcx
  each_register clear, \width
  call added_rows_\width
  jmp 1b
.endm

// Each block times itself and the digits above it. That is then doubled, and the digits' squares are added.
.macro square width
  open_frame square_\width
  mov %rsi, FIRST(%rsp)
  add %rsi, %rax
  mov %rax, ROWS_END(%rsp)
  movq $0, (%rdi)
  triangle \width, 0
  cmp ROWS_END(%rsp), %rcx
  je 2f
  call first_rows_\width
1:
  each_register store, \width
  add $(8*\width), %rsi
  addq $(16*\width), PLACE(%rsp)
  mov PLACE(%rsp), %rdi
  triangle \width, 1
  cmp ROWS_END(%rsp), %rcx
  je 2f
  call added_rows_\width
  jmp 1b
2:
  each_register store, \width

  mov CONTEXT(%rsp), %rax
  mov PRODUCT(%rax), %rdi
  mov DIGITS(%rax), %rcx
  mov FIRST(%rsp), %rsi
  xor %ebp, %ebp
3:
  .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    .if \j < \width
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
    .endif
  .endr
  lea 8*\width(%rsi), %rsi  // lea and jrcxz keep the carries
  lea 16*\width(%rdi), %rdi
  lea -\width(%rcx), %rcx
  jrcxz reduce_\width
  jmp 3b
.endm

// For each block of the product's low half: W rows by N's first block, with the multipliers that clear
// its digits, and then the rest of N times that block of multipliers. They are found two at a time, with
// -1/N mod b^2, so that only every other row waits for the one before.
.macro reduce width
reduce_\width:
  mov CONTEXT(%rsp), %rax
  mov PRODUCT(%rax), %rdi
  mov MODULUS(%rax), %rsi
  mov DIGITS(%rax), %rcx
  mov MINUS_INVERSE(%rax), %rdx
  mov %rdx, INVERSE(%rsp)
  mov MINUS_INVERSE+8(%rax), %rdx
  mov %rdx, INVERSE+8(%rsp)
  mov %rsi, FIRST(%rsp)
  lea (%rsi,%rcx,8), %rdx
  mov %rdx, ROWS_END(%rsp)
  lea (%rdi,%rcx,8), %rdx
  mov %rdx, FIRST_END(%rsp)
  movq $0, CARRY(%rsp)
1:
  each_register load, \width
  .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    .if \j < \width
      .if \j & 1
        mov %rcx, %rdx
      .else
        mov %r8, %rdx
        mulx INVERSE(%rsp), %rdx, %rcx
        mov %r8, %rax
        imul INVERSE+8(%rsp), %rax
        mov %r9, %rbx
        imul INVERSE(%rsp), %rbx
        add %rax, %rcx
        add %rbx, %rcx
      .endif
      mov %r8, %rbx
      xor %ebp, %ebp
      mov %rdx, 8*\j(%rsp)
      each_register column, \width
    .endif
  .endr
  add $(8*\width), %rdi
  mov %rdi, PLACE(%rsp)
  lea 8*\width(%rsi), %rcx
  cmp ROWS_END(%rsp), %rcx
  je 3f
  mov %rsp, %rsi
  call added_rows_\width
  mov CARRY(%rsp), %rax
  neg %rax
  each_register add_stored, \width
  each_register store, \width
  adc %rbp, %rbp
  mov %rbp, CARRY(%rsp)
  mov FIRST(%rsp), %rsi
  mov PLACE(%rsp), %rdi
  cmp FIRST_END(%rsp), %rdi
  jne 1b

  // The high half, less N if it carried out.
  mov CONTEXT(%rsp), %rax
  mov DIGITS(%rax), %rcx
  mov OUT(%rsp), %rbx
  test %ebp, %ebp
  cmovz ZEROS(%rax), %rsi
2:
  each_register load, \width
  each_register subtract, \width
  lea 8*\width(%rdi), %rax
  mov %rbx, %rdi
  each_register store, \width
  mov %rax, %rdi
  lea 8*\width(%rbx), %rbx
  lea 8*\width(%rsi), %rsi
  lea 1-\width(%rcx), %rcx
  dec %rcx  // it keeps the borrow
  jnz 2b
  close_frame

  // An integer of one block never leaves the registers.
3:
  mov CONTEXT(%rsp), %rax
  each_register add_stored, \width
  cmovnc ZEROS(%rax), %rsi
  mov OUT(%rsp), %rdi
  xor %ebp, %ebp
  each_register subtract, \width
  each_register store, \width
  close_frame
.endm

.macro kernels width
  .text
  multiply \width
  square \width
  reduce \width
  rows first_rows_\width, \width, 0
  rows added_rows_\width, \width, 1
  .section .data.rel.ro, "aw"
  .quad multiply_\width, square_\width
.endm

  .section .data.rel.ro, "aw"
  .p2align 3
  .globl mulbench_mulx_kernels
  .hidden mulbench_mulx_kernels
mulbench_mulx_kernels:
  .irp width, 2, 3, 4, 5, 6, 7, 8
    kernels \width
  .endr

#endif

#ifdef __ELF__
  .section .note.GNU-stack, "", %progbits
#endif
