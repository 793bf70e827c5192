#include "plugins/rainbow/oracle/verifier.h"

#include <stdexcept>

#include <fmt/core.h>

#include "plugins/rainbow/oracle/field.h"
#include "plugins/rainbow/oracle/hash.h"

namespace mulbench::rainbow {

void require_length(const char* name, ByteView bytes, size_t expected) {
  if (bytes.size() != expected) {
    throw std::invalid_argument(fmt::format("{} must be {} bytes, not {}", name, expected, bytes.size()));
  }
}

void require_public_key(const Parameters& parameters, ByteView public_key) {
  require_length("public_key", public_key, parameters.public_key_bytes());
  if (public_key.back() != kSaltBytes) {
    throw std::invalid_argument(fmt::format(
        "public_key must end with the length of the salt, {}, not with {}", kSaltBytes, public_key.back()));
  }
}

Bytes public_map(const Parameters& parameters, ByteView public_key, ByteView x) {
  require_public_key(parameters, public_key);
  require_length("x", x, parameters.variables());
  Bytes monomials(x.begin(), x.end());
  for (size_t i = 0; i < x.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      monomials.push_back(product(x[i], x[j]));
    }
  }
  monomials.push_back(1);
  Bytes values(parameters.equations());
  for (size_t column = 0; column < monomials.size(); ++column) {
    add_multiple(values, public_key.subspan(column * values.size(), values.size()), monomials[column]);
  }
  return values;
}

bool verify(const Parameters& parameters, ByteView public_key, ByteView message, ByteView signature) {
  require_length("signature", signature, parameters.signature_bytes());
  return public_map(parameters, public_key, signature.first(parameters.variables())) ==
         target_of(parameters, message, signature.last(kSaltBytes));
}

}  // namespace mulbench::rainbow
