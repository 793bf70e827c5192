// A key small enough for every coefficient to be on the screen, and a checked signature under it.
#pragma once

#include "engine/lesson/request.h"
#include "plugins/rainbow/inputs.h"
#include "plugins/rainbow/oracle/signer.h"

namespace mulbench::rainbow {

struct Toy {
  // Throws plugin::WrongResult unless the signature verifies.
  explicit Toy(const lesson::Request& request);

  Parameters parameters;
  Bytes message;
  KeyPair keys;
  Signing signing;
};

std::string hex_of_byte(uint8_t byte);

// The name of a product of two variables, each of which is a letter.
std::string monomial_name(char first, char second);

}  // namespace mulbench::rainbow
