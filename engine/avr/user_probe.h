// Builds and tries a user's product on one chip.
#pragma once

#include "engine/avr/user_program.h"
#include "engine/plugin/code_probe.h"

namespace mulbench::avr {

inline constexpr int kByteStep = 4;
inline constexpr int kMaxOperandBytes = 128;

class UserProbe : public plugin::CodeProbe {
 public:
  UserProbe(const UserCode& code, const Chip& chip, const Bytes& modulus = {});

  // Null if the source turns the shape down.
  std::shared_ptr<UserProgram> program_for(plugin::Shape shape);

 private:
  std::string refusal_of(plugin::Shape shape) override;
  Trial try_call(plugin::Shape shape, const Signature& signature, const plugin::Operands& operands,
                 size_t told_bytes, bool guess) override;

  struct Built {
    std::shared_ptr<UserProgram> program;
    std::string refusal;
  };
  const Built& built_for(plugin::Shape shape);

  Chip chip_;
  std::map<plugin::Shape, Built> built_;
};

// The chip with the core that an .elf was linked for, or null for source. Throws Fault if there is none.
const Chip* chip_for(const UserCode& code);

}  // namespace mulbench::avr
