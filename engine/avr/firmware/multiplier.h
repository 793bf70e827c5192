// Puts multiply and square kernels, generated or a user's, into compiled firmware, so that one program can be
// measured with each way of multiplying.
#pragma once

#include "engine/avr/kernels/kernels.h"
#include "engine/avr/user_kernel.h"
#include "engine/description.h"

namespace mulbench::avr {

// Its default is `tuned`.
Axis multiplier_axis(Condition applies_when);

// A symbol that the firmware made with kernel_slot.inc.
struct KernelSlot {
  std::string symbol;
  kernels::Shape shape;
  bool is_minor = false;  // `tuned` stands in where the multiplier's kernel would not fit
};

class LinkedFirmware {
 public:
  // Appends the kernels to the flash of `elf`, which must outlive this. With `code`, that fills each slot
  // that it is made for, and `tuned` the others. Throws plugin::Skip if they do not fit, or if the code fills
  // none.
  LinkedFirmware(std::span<const uint8_t> elf, const Chip& chip, const std::string& multiplier,
                 std::vector<KernelSlot> slots, const std::optional<UserCode>& code = std::nullopt);

  // Tries each kernel on thousands of inputs full of carries, which a whole operation would never give it.
  // Throws Fault or plugin::WrongResult.
  void check_kernels(uint64_t seed) const;
  void keep(const std::filesystem::path& directory) const;

  Image image;
  CodeMap map;
  Facts facts;       // of the user's code
  std::string note;  // the slots that `tuned` fills in place of the multiplier

 private:
  uint32_t add_generated(const KernelSlot& slot, const std::string& multiplier, size_t room);
  uint32_t add_users(UserKernel& kernel, const KernelSlot& slot);

  Chip chip_;
  std::vector<KernelSlot> slots_;
  Bytes flash_;
  Facts listings_;  // of the generated kernels, by file name
  std::vector<std::shared_ptr<UserKernel>> users_;
};

// What a study's inspect_code() says of code that can only be its multiplier.
Condition multiplier_limits(const UserCode& code, const Chip& chip);
// The same, for code that may instead be the whole operation on `cpu`. `build_for_host` throws if it cannot
// be.
Condition target_for_code(const UserCode& code, const Chip& chip,
                          const std::function<void()>& build_for_host);

}  // namespace mulbench::avr
