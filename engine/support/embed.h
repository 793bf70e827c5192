// MULBENCH_EMBED(name, "path") has the assembler read a file, since an array literal would compile slowly.
// name->bytes() then gives its contents, which start on a 16-byte boundary. Use it outside any namespace.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mulbench {

// The contents follow it. With one symbol for both, no linker can move them apart.
struct alignas(16) EmbeddedFile {
  uint64_t size;

  [[nodiscard]] std::span<const uint8_t> bytes() const {
    return {reinterpret_cast<const uint8_t*>(this + 1), size};
  }
  [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
};

}  // namespace mulbench

#if defined(_WIN32)
#define MULBENCH_READ_ONLY(lines) ".section .rdata, \"dr\"\n" lines ".text"
#define MULBENCH_LOCAL
#elif defined(__APPLE__)
#define MULBENCH_READ_ONLY(lines) ".pushsection __TEXT, __const\n" lines ".popsection"
#define MULBENCH_LOCAL __attribute__((visibility("hidden")))
#else
#define MULBENCH_READ_ONLY(lines) ".pushsection .rodata\n" lines ".popsection"
#define MULBENCH_LOCAL __attribute__((visibility("hidden")))
#endif

// The label after the declaration keeps macOS from putting an underscore before the name.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name being declared
#define MULBENCH_EMBED(name, path)                                                                     \
  asm(MULBENCH_READ_ONLY(".balign 16\n" #name ":\n.quad 2f - 1f, 0\n1:\n.incbin \"" path "\"\n2:\n")); \
  extern MULBENCH_LOCAL const mulbench::EmbeddedFile name[] asm(#name);
// NOLINTEND(bugprone-macro-parentheses)
