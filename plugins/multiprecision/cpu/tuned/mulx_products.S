// Products, squares and sums for x86-64 with BMI2 and ADX, as kernels.h declares them.
#if defined(__x86_64__) && defined(__ELF__)

#include "engine/cpu/mulx_rows.inc"

// Pushes or pops the caller's registers that a window of this width takes.
.macro saved action, width, register, from
  .if \width >= \from
    \action \register
  .endif
.endm

.macro begin name, width
  .p2align 6
  .type \name, @function
\name:
  endbr64
  push %rbx
  push %rbp
  saved push, \width, %r12, 5
  saved push, \width, %r13, 6
  saved push, \width, %r14, 7
  saved push, \width, %r15, 8
.endm

.macro end width
  saved pop, \width, %r15, 8
  saved pop, \width, %r14, 7
  saved pop, \width, %r13, 6
  saved pop, \width, %r12, 5
  pop %rbp
  pop %rbx
  ret
.endm

// A product's first row has no window to add, so one carry chain does.
.macro first_column width, k, here, below, above
  .if \k == 0
    mulx (%rsi), %rbx, \here
  .else
    mulx 8*\k(%rsi), %rax, \here
    adc %rax, \below
  .endif
  .if \k + 1 == \width
    adc %rbp, \here
  .endif
.endm

// The block at rsi times as many digits at rcx.
.macro block_product width
  mov (%rcx), %rdx
  xor %ebp, %ebp
  each_register first_column, \width
  mov %rbx, (%rdi)
  .irp j, 1, 2, 3, 4, 5, 6, 7
    .if \j < \width
      row \width, \j, 0
    .endif
  .endr
  add $(8*\width), %rdi
  each_register store, \width
.endm

// (r, a, b), for integers of one block.
.macro whole_product width
  begin product_\width, \width
  mov %rdx, %rcx
  block_product \width
  end \width
.endm

// (r, a)
.macro whole_square width
  begin square_\width, \width
  movq $0, (%rdi)
  triangle \width, 0
  each_register store, \width
  sub $(8*\width), %rdi
  xor %ebp, %ebp
  .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    .if \j < \width
      diagonal \j
    .endif
  .endr
  end \width
.endm

// (r, block, digits, end): the block times the digits up to `end`. With `squares`, the block's own triangle comes
// first, and the digits are those above it.
.macro strip name, width, added, squares
  begin \name\()_\width, \width
  push %rcx
  .if \squares
    triangle \width, \added
    cmp (%rsp), %rcx
    je 2f
  .else
    mov %rdx, %rcx
    each_register clear, \width
  .endif
  .p2align 4
1:
  row \width, 0, \added
  add $8, %rcx
  add $8, %rdi
  cmp (%rsp), %rcx
  jne 1b
2:
  each_register store, \width
  pop %rcx
  end \width
.endm

.macro exported name
  .globl \name
  .hidden \name
  .p2align 6
\name:
.endm

// (r, x, y, n). lea, dec and jrcxz keep the carry.
.macro carry_chain name, instruction
  exported \name
  endbr64
  mov %rcx, %r8
  shr $2, %rcx
  xor %eax, %eax
  and $3, %r8d
  jz 2f
1:
  mov (%rsi), %r9
  \instruction (%rdx), %r9
  mov %r9, (%rdi)
  .irp pointer, %rsi, %rdx, %rdi
    lea 8(\pointer), \pointer
  .endr
  dec %r8d
  jnz 1b
2:
  jrcxz 4f
  .p2align 4
3:
  .irp offset, 0, 8, 16, 24
    mov \offset(%rsi), %r9
    \instruction \offset(%rdx), %r9
    mov %r9, \offset(%rdi)
  .endr
  .irp pointer, %rsi, %rdx, %rdi
    lea 32(\pointer), \pointer
  .endr
  dec %rcx
  jnz 3b
4:
  adc %eax, %eax
  ret
.endm

  .text
  carry_chain mulbench_add_words, adc
  carry_chain mulbench_subtract_words, sbb

// The frame of the Karatsuba routine starts with the two differences.
#define MIDDLE 128
#define KEPT 256

// Stores |x0 - x1| for the halves of 16 words, and leaves all ones in `sign` if x0 < x1.
.macro halves_difference x, to, sign
  xor %eax, %eax
  .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    mov 8*(\k-8)(\x), %r\k
    sbb 8*\k(\x), %r\k
  .endr
  sbb \sign, \sign
  .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    xor \sign, %r\k
  .endr
  bt $0, \sign
  .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    adc %rax, %r\k
    mov %r\k, \to+8*(\k-8)(%rsp)
  .endr
.endm

// With the result's quarters L0 L1 H0 H1 and T = L1 + H0 in the window, the middle two become T + L0 and
// T + H1, with the middle product or its complement added in a second carry chain.
.macro add_middle complements
  .irp half, 0, 1
    .irp k, 8, 9, 10, 11, 12, 13, 14, 15
      mov MIDDLE+64*\half+8*(\k-8)(%rsp), %rax
      .if \complements
        not %rax
      .endif
      adcx %r\k, %rax
      adox 192*\half+8*(\k-8)(%rdi), %rax
      mov %rax, 64*\half+8*\k(%rdi)
    .endr
  .endr
.endm

// (r, a, b): one level of karatsuba.h on 16 words, with the sums in registers. Returns what is still to be
// added at word 16 in rax, and at word 24 in rdx, where it may be -1.
  .globl mulbench_mulx_karatsuba
  .hidden mulbench_mulx_karatsuba
  begin mulbench_mulx_karatsuba, 8
  sub $(KEPT+32), %rsp
  halves_difference %rsi, 0, %rbx
  halves_difference %rdx, 64, %rcx
  xor %rcx, %rbx
  mov %rbx, KEPT(%rsp)
  mov %rdx, %rcx
  block_product 8
  add $64, %rdi
  add $64, %rsi
  add $64, %rcx
  block_product 8
  mov %rdi, KEPT+8(%rsp)
  mov %rsp, %rsi
  lea 64(%rsp), %rcx
  lea MIDDLE(%rsp), %rdi
  block_product 8

  mov KEPT+8(%rsp), %rdi
  sub $192, %rdi
  xor %ebx, %ebx
  .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    mov 8*\k(%rdi), %r\k
    adc 64+8*\k(%rdi), %r\k
  .endr
  adc %rbp, %rbx
  mov %rbx, %rdx
  cmp %rbp, KEPT(%rsp)
  jne 1f
  dec %rdx
  xor %eax, %eax
  stc
  add_middle 1
  jmp 2f
1:
  xor %eax, %eax
  add_middle 0
2:
  mov %rbp, %rcx
  adcx %rbp, %rcx
  adox %rcx, %rdx
  mov %rbx, %rax
  add $(KEPT+32), %rsp
  end 8

// (r, a, n)
  exported mulbench_mulx_diagonal
  endbr64
  push %rbx
  mov %rdx, %rcx
  xor %eax, %eax
1:
  diagonal 0
  lea 8(%rsi), %rsi
  lea 16(%rdi), %rdi
  lea -1(%rcx), %rcx
  jrcxz 2f
  jmp 1b
2:
  pop %rbx
  ret

  .section .data.rel.ro, "aw"
  exported mulbench_mulx_blocks
  .irp width, 1, 2, 3, 4, 5, 6, 7, 8
    .text
    whole_product \width
    whole_square \width
    strip first_strip, \width, 0, 0
    strip added_strip, \width, 1, 0
    strip first_triangle, \width, 0, 1
    strip added_triangle, \width, 1, 1
    .section .data.rel.ro, "aw"
    .quad product_\width, square_\width, first_strip_\width, added_strip_\width
    .quad first_triangle_\width, added_triangle_\width
  .endr

#endif

#ifdef __ELF__
  .section .note.GNU-stack, "", %progbits
#endif
