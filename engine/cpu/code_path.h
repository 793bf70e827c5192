// The instructions that a study's `tuned` may use, as the axis `code_path`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#if defined(__x86_64__) && defined(__ELF__)
#define MULBENCH_X86_KERNELS
#endif

namespace mulbench {
struct Axis;
struct Requirement;
}  // namespace mulbench

namespace mulbench::cpu {

// Each has all that those before it have.
enum class CodePath : uint8_t { Portable, Mulx, Ifma };

inline constexpr const char* kCodePathAxis = "code_path";

const char* name_of(CodePath path);
bool is_detected(CodePath path);

// `wanted` is a value of the axis. "best" goes no further than `best_at_most`. Throws plugin::Skip if the
// processor lacks the path.
CodePath code_path_for(const std::string& wanted, CodePath best_at_most = CodePath::Ifma);

// It applies to these strategies on `cpu`.
Axis code_path_axis(const std::vector<std::string>& strategies = {"tuned"});
std::vector<Requirement> code_path_requirements();

}  // namespace mulbench::cpu
