// Finds out what a user's product computes and how it is called, by trying it with room to spare.
#pragma once

#include <map>
#include <optional>

#include "engine/plugin/product.h"
#include "engine/signature.h"
#include "engine/user_code.h"

namespace mulbench::plugin {

// What source is told about its point, each as NAME=VALUE.
std::vector<std::string> macros_for(Shape shape);

struct Behaviour {
  Shape shape;               // from how much of the result it writes, and whether it reads b
  bool right = false;        // on one random input of that shape
  std::string modulus = {};  // a name, if it is right only for that one
};

// What an empty member leaves open, the code can do at any value.
struct Limits {
  std::optional<Operation> operation = std::nullopt;
  std::vector<int> sizes = {};  // in bytes
  std::string modulus = {};
};

// A target says how to build and call the code.
class CodeProbe {
 public:
  virtual ~CodeProbe() = default;

  [[nodiscard]] const UserCode& code() const { return code_; }
  // The user's list, or the usual one. For `words` it has the width at which the function fills its result.
  Signature signature_for(Shape shape);
  // The function is told that its operands have the shape's size. Empty if it does not return or writes
  // nothing.
  std::optional<Behaviour> observe(Shape shape);

  // Why the point is not one that the code is made for. Empty unless it gave a right answer at its own, so
  // that no fault passes for a skip.
  std::string excuse_at(Shape shape);
  // A sentence to follow a failure, if the function is right with other arguments. Otherwise empty.
  std::string advice_at(Shape shape);
  // `usual` are the sizes that would run. Throws std::runtime_error if the code builds for none.
  Limits limits(Operation asked, const std::vector<int>& usual);

 protected:
  // `sizes` are those at which the code is tried, ascending, in bytes. `modulus` is the point's, if it has
  // one.
  CodeProbe(UserCode code, std::vector<int> sizes, size_t word_bytes, Bytes modulus);

  struct Trial {
    Bytes result = {};
    size_t extent = 0;  // one past the highest byte that was written
    bool read_b = false;
  };
  // The line of an #error with which the source turns the shape down, or else empty. Throws if it does not
  // build.
  virtual std::string refusal_of(Shape shape) = 0;
  // One call, which is told `told_bytes`, with a result twice as long as the operands. `guess` is set if the
  // arguments may well be wrong, so that the wait for it is short.
  virtual Trial try_call(Shape shape, const Signature& signature, const Operands& operands, size_t told_bytes,
                         bool guess) = 0;
  // Operands of the shape, with random bytes after them up to the largest size.
  Operands roomy(Operands operands, Shape shape);

 private:
  Trial try_at_random(Shape shape, const Signature& signature);
  bool is_right(Shape told, const Signature& signature, Shape actual, size_t told_bytes, bool guess,
                const Bytes& modulus);
  bool computes(Shape shape);
  bool is_a_fit(Shape shape, const Signature& signature);
  bool builds_for(Shape shape);
  std::optional<int> fixed_size(Operation operation);
  std::vector<int> served_sizes(Operation operation, int fixed);

  UserCode code_;
  std::vector<int> sizes_;
  size_t word_bytes_;
  Bytes modulus_;
  std::map<Shape, std::optional<Behaviour>> seen_;
};

}  // namespace mulbench::plugin
