// What a plugin is asked to trace.
#pragma once

#include <stdexcept>

#include "engine/errors.h"
#include "engine/lesson/number_base.h"
#include "engine/result.h"
#include "engine/user_code.h"

namespace mulbench::lesson {

// The player shows the message at the operand's field. `why` reads on from its name: "must be odd".
class BadOperand : public InputError {
 public:
  BadOperand(const std::string& name, const std::string& why)
      : InputError(name + " " + why), operand(name), reason(why) {}

  std::string operand;
  std::string reason;
};

// Its chapter, variant and settings are among those of the outline.
struct Request {
  std::string chapter;
  std::string variant;
  Point point;                                  // the chapter's, then the variant's, then the settings
  Facts operands;                               // all of the chapter's, each in its own base
  Base base = Base::Hex;                        // in which the user reads numbers
  std::optional<UserCode> code = std::nullopt;  // if that is what the variant is

  // A decimal operand that is small enough to work with by hand.
  [[nodiscard]] int64_t integer(const std::string& name, int64_t least, int64_t most) const;
  // A result as the user reads it: "445" or "0x1bd".
  [[nodiscard]] std::string number(std::string_view hex) const;
  [[nodiscard]] std::string number(int64_t natural) const;

  // An operand through a parser that throws std::invalid_argument, as those of engine/hex.h do.
  template <typename Parser>
  auto operand(const std::string& name, Parser parse) const {
    try {
      return parse(operands.at(name));
    } catch (const std::invalid_argument& error) {
      throw BadOperand(name, error.what());
    }
  }
};

}  // namespace mulbench::lesson
