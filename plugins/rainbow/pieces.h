// Keys and tables cut into the pieces that the kernels find through an index (the paper's section 3.2).
#pragma once

#include "plugins/rainbow/oracle/keys.h"
#include "plugins/rainbow/variant.h"

namespace mulbench::rainbow {

using Pieces = std::vector<Bytes>;

// A strategy's tables, if it keeps any among the pieces. The next two put them before the key.
Pieces table_pieces(Strategy strategy);

Pieces signing_pieces(const Variant& variant, const SecretKey& key);

// Throws std::invalid_argument unless the key has the form of the variant's parameters.
Pieces verifying_pieces(const Variant& variant, ByteView public_key);

}  // namespace mulbench::rainbow
