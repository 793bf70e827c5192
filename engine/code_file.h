// A user's code, written back to the disk.
#pragma once

#include <filesystem>

#include "engine/user_code.h"

namespace mulbench {

// Writes the code and its includes under `folder`, and returns the path of the code from there. Throws
// InputError for a name that would lead outside, since a run may come from anyone.
std::filesystem::path unpack_code(const UserCode& code, const std::filesystem::path& folder);

// Throws UsageError for an option that is not of its form.
void check_options(const CodeOptions& options);

struct Inclusion {
  enum Kind : uint8_t { None, Quoted, Angled, Macro, Binary };

  Kind kind = None;
  std::string name = {};
  size_t start = 0;  // of the directive, in its line
};

// Reads #include with a "NAME", a <NAME> or a macro, the assembler's .include and .incbin, and Verilog's
// `include.
Inclusion inclusion_in(std::string_view line);

}  // namespace mulbench
