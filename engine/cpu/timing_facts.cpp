#include "engine/cpu/timing_facts.h"

#include <array>

#include "engine/cpu/features.h"

namespace mulbench::cpu {

Facts own_facts(CodePath path, bool constant_time) {
  constexpr std::array kInstructions{"plain C++", "mulx and ADX", "AVX-512 IFMA"};
  return {{kCodePathAxis, name_of(path)},
          {kInstructionsFact, kInstructions.at(static_cast<size_t>(path))},
          {kConstantTimeFact, constant_time ? "yes" : "no"}};
}

Facts peer_facts(const std::string& call, const std::string& instructions, bool constant_time) {
  return {{kCodePathAxis, call},
          {kInstructionsFact, instructions},
          {kConstantTimeFact, constant_time ? "yes" : "no"},
          {kPeerFact, "yes"}};
}

std::string scalar_instructions() {
  return detected_features().mulx_adx ? "mulx and ADX" : "scalar code";
}

}  // namespace mulbench::cpu
