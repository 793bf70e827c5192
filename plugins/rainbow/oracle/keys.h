// Key generation. The public map is S(F(T(x))); the secret key holds F and the inverses of S and T.
#pragma once

#include <array>

#include "plugins/rainbow/oracle/parameters.h"

namespace mulbench::rainbow {

// Maps x to offset + the sum of x[j] * columns[j].
struct AffineMap {
  std::vector<Bytes> columns;
  Bytes offset;

  [[nodiscard]] Bytes operator()(ByteView x) const;
};

// As many equations as oil variables, with no product of two oil variables. Its vinegar is every variable
// before its oil.
struct Layer {
  std::vector<Bytes> oil_linear;                // [equation][oil]
  std::vector<std::vector<Bytes>> vinegar_oil;  // [equation][vinegar][oil]
  std::vector<Bytes> vinegar_linear;            // [vinegar][equation]
  std::vector<Bytes> vinegar_vinegar;           // [i (i + 1) / 2 + j][equation], for j <= i
  Bytes constant;                               // [equation]

  [[nodiscard]] size_t vinegar() const { return vinegar_linear.size(); }
  [[nodiscard]] size_t oil() const { return constant.size(); }
};

struct SecretKey {
  Parameters parameters;
  Bytes noise_key;  // from which each signature's salt and vinegar derive
  AffineMap inverse_s;
  AffineMap inverse_t;
  std::array<Layer, 2> layers;
};

// Reads the members in the order above from SHA-256(seed || 0), SHA-256(seed || 1), ..., with a four-byte
// little-endian counter. An affine map is read again until it is invertible.
SecretKey secret_key_from(const Parameters& parameters, ByteView seed);

// In the format of the NIST submission: for each monomial a column with one coefficient for each equation.
// The monomials are every x_i, then x_i x_j for each i and j <= i, then 1. The salt's length follows.
Bytes public_key_of(const SecretKey& key);

}  // namespace mulbench::rainbow
