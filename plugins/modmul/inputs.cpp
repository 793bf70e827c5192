// Only the generator's raw output is used: the standard distributions differ between libraries.
#include "plugins/modmul/inputs.h"

namespace mulbench::modmul {
namespace {

constexpr int kRandomPairs = 11;

Integer uniform_integer(int bits, std::mt19937_64& random) {
  Integer integer;
  for (uint32_t& word : integer.words) {
    word = static_cast<uint32_t>(random());
  }
  return integer & Integer::all_ones(bits);
}

// Half the draws or more are below the modulus.
template <typename Draw>
Integer below(const Integer& modulus, Draw draw, std::mt19937_64& random) {
  Integer integer;
  do {
    integer = draw(modulus.bit_length(), random);
  } while (integer >= modulus);
  return integer;
}

// The modulus with some low bits drawn afresh. Such operands give the largest quotients.
Integer near(const Integer& modulus, std::mt19937_64& random) {
  const Integer largest = modulus.minus(1);
  const int bits = static_cast<int>(random() % modulus.bit_length());
  Integer cleared = uniform_integer(bits, random);
  for (uint32_t& word : cleared.words) {
    word = ~word;
  }
  return largest & cleared;
}

}  // namespace

Integer random_integer(int bits, std::mt19937_64& random) {
  if (random() % 2 == 0) {
    return uniform_integer(bits, random);
  }
  Integer integer;
  uint32_t run = 0;
  for (uint32_t& word : integer.words) {
    const bool ends_run = random() % 4 == 0;
    word = ends_run ? static_cast<uint32_t>(random()) : run;
    run = ends_run ? ~run : run;
  }
  if (random() % 2 == 0) {
    for (uint32_t& word : integer.words) {
      word = ~word;
    }
  }
  return integer & Integer::all_ones(bits);
}

Operands random_operands(const Integer& modulus, std::mt19937_64& random) {
  const auto one = [&] {
    return random() % 3 == 0 ? near(modulus, random) : below(modulus, random_integer, random);
  };
  return {one(), one()};
}

std::vector<Operands> test_operands(const Integer& modulus, uint64_t seed) {
  const int bits = modulus.bit_length();
  const Integer zero;
  const Integer one = Integer::power_of_two(0);
  const Integer largest = modulus.minus(1);
  const Integer ones = Integer::all_ones(bits - 1);
  const Integer half = Integer::all_ones(bits / 2);
  const Integer power = Integer::power_of_two(bits - 2);
  // M - 1 on P-521 has every limb full, which overflows the paper's split at 264 bits.
  std::vector<Operands> all{{zero, zero},       {zero, largest},
                            {one, one},         {largest, one},
                            {largest, largest}, {modulus.minus(2), largest},
                            {ones, ones},       {ones, largest},
                            {power, power},     {Integer::power_of_two(1), ones},
                            {half, half},       {largest, half}};
  std::mt19937_64 random(seed);
  for (int pair = 0; pair < kRandomPairs; ++pair) {
    all.push_back(random_operands(modulus, random));
  }
  all.push_back({below(modulus, uniform_integer, random), below(modulus, uniform_integer, random)});
  return all;
}

}  // namespace mulbench::modmul
