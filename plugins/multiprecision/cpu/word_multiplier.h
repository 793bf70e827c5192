// A strategy that works on arrays of words.
#pragma once

#include "plugins/multiprecision/cpu/montgomery.h"
#include "plugins/multiprecision/cpu/multiplier.h"

namespace mulbench::multiprecision {

// For a square, b is a.
struct WordJob {
  Word* result;
  const Word* a;
  const Word* b;
  size_t n;
  Word* scratch;
  Modulus modulus;
  Word second_inverse;  // the next word of -1/modulus
};

class WordMultiplier : public Multiplier {
 public:
  // The integers are padded to `words`, or to whole words if that is 0.
  explicit WordMultiplier(Shape shape, size_t words = 0);

  void load(const Operands& operands) final;
  Bytes take_result() final;

 protected:
  WordJob job_{};

 private:
  Shape shape_;
  std::vector<Word> memory_;
  std::array<Word*, 3> operands_{};
};

inline size_t words_in(Shape shape) {
  return (shape.bytes + sizeof(Word) - 1) / sizeof(Word);
}

// `function(job, crew)` makes one product, and is compiled into the timed loop.
template <typename Function>
std::unique_ptr<Multiplier> multiplier_of(Shape shape, Function function, size_t words = 0) {
  class Repeating : public WordMultiplier {
   public:
    Repeating(Shape of, size_t padded, Function&& each)
        : WordMultiplier(of, padded), each_(std::move(each)) {}

    void run(size_t count, const cpu::Crew& crew) override {
      for (const WordJob job = job_; count > 0; --count) {
        each_(job, crew);
        asm volatile("" ::: "memory");  // or the compiler might keep only the last
      }
    }

   private:
    Function each_;
  };
  return std::make_unique<Repeating>(shape, words, std::move(function));
}

}  // namespace mulbench::multiprecision
