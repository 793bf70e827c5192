// A user's product at one shape, ready to be checked, measured, or put into a larger program.
#pragma once

#include "engine/avr/checked_kernel.h"
#include "engine/avr/user_probe.h"
#include "engine/result.h"

namespace mulbench::avr {

// A function that has been given its place in another program.
struct PlacedKernel {
  Image image;
  uint32_t entry = 0;
  FunctionTable functions = {};
  LineFinder lines = nullptr;
};

class UserKernel {
 public:
  // Throws plugin::Skip if the code is made for another point, and otherwise as UserProgram does. Code that
  // depends on a timer or another peripheral is a Fault.
  UserKernel(const UserCode& code, const Chip& chip, plugin::Shape shape, uint64_t seed,
             const Bytes& modulus = {});

  // Calls `action`, and adds to its Fault or WrongResult the source line, and any advice on the arguments.
  void explaining(const std::function<void()>& action);

  [[nodiscard]] const UserProgram& program() const { return *program_; }
  // Without the arguments that it was seen not to take, whose registers then get noise.
  [[nodiscard]] const Signature& signature() const { return signature_; }
  [[nodiscard]] CheckedKernel& checked() { return *checked_; }
  [[nodiscard]] const CheckedKernel& checked() const { return *checked_; }
  [[nodiscard]] CodeMap code_map() const;
  [[nodiscard]] Facts facts() const;
  // Empty unless it was linked for another chip than it runs on.
  [[nodiscard]] std::string note_on_chip() const;
  // Of a linked program, only the functions that have run so far.
  [[nodiscard]] size_t flash_bytes() const;

  // Throws Fault for a linked program that works only where it was linked.
  PlacedKernel placed_at(const Placement& placement);

  // Saves its files, kernel.elf and the disassembly.
  void keep(const std::filesystem::path& directory) const;

 private:
  void skip_unless_made_for_it();
  void require_no_peripherals();
  void drop_unused_arguments();
  [[nodiscard]] std::unique_ptr<CheckedKernel> make_checked(const Image& image, uint32_t entry) const;
  [[nodiscard]] Operands some_operands() const;
  [[nodiscard]] std::vector<Function> functions_entered() const;

  Chip chip_;
  plugin::Shape shape_;
  Bytes modulus_;
  uint64_t seed_;
  UserProbe probe_;
  std::shared_ptr<UserProgram> program_;
  Signature signature_;
  std::unique_ptr<CheckedKernel> checked_;
};

}  // namespace mulbench::avr
