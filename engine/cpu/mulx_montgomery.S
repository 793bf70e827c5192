// Montgomery products and squares for x86-64 with BMI2 and ADX, as mulx_montgomery.h declares them.
#if defined(__x86_64__) && defined(__ELF__)

#include "engine/cpu/mulx_rows.inc"

// MontgomeryContext
#define MODULUS 0
#define ALWAYS_SUBTRACTS 8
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
      diagonal \j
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
  mov ALWAYS_SUBTRACTS(%rax), %rdx
  or %rbp, %rdx
2:
  each_register load, \width
  each_register subtract_times, \width
  lea 8*\width(%rdi), %rax
  mov %rbx, %rdi
  each_register store, \width
  mov %rax, %rdi
  lea 8*\width(%rbx), %rbx
  lea 8*\width(%rsi), %rsi
  lea 1-\width(%rcx), %rcx
  dec %rcx  // it keeps the borrow
  jnz 2b
  mov CARRY(%rsp), %rax
  sbb $0, %rax
  close_frame

  // An integer of one block never leaves the registers.
3:
  mov CONTEXT(%rsp), %rax
  each_register add_stored, \width
  mov OUT(%rsp), %rdi
  mov %rbp, %rcx
  adc %rbp, %rcx
  mov ALWAYS_SUBTRACTS(%rax), %rdx
  or %rcx, %rdx
  each_register subtract_times, \width
  each_register store, \width
  mov %rcx, %rax
  sbb $0, %rax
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
