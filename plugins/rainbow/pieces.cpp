#include "plugins/rainbow/pieces.h"

#include <algorithm>

#include "plugins/rainbow/kernels/full_table.h"
#include "plugins/rainbow/oracle/verifier.h"

namespace mulbench::rainbow {
namespace {

Bytes joined(std::span<const Bytes> vectors) {
  Bytes bytes;
  for (const Bytes& vector : vectors) {
    bytes.insert(bytes.end(), vector.begin(), vector.end());
  }
  return bytes;
}

// The top `height` rows of every column, then the next, and so on. Zeros fill the last strip.
void add_affine_map(AffineMap map, size_t height, Pieces& pieces) {
  const size_t padded = (map.offset.size() + height - 1) / height * height;
  Bytes& matrix = pieces.emplace_back();
  for (size_t row = 0; row < padded; row += height) {
    for (Bytes& column : map.columns) {
      column.resize(padded);
      matrix.insert(matrix.end(), column.begin() + row, column.begin() + row + height);
    }
  }
  map.offset.resize(padded);
  pieces.push_back(map.offset);
}

void add_layer(const Layer& layer, Pieces& pieces) {
  const std::span triangle(layer.vinegar_vinegar);
  pieces.insert(pieces.end(), {joined(layer.oil_linear), joined(layer.vinegar_linear),
                               joined(triangle.first(triangle.size() / 2)),
                               joined(triangle.subspan(triangle.size() / 2)), layer.constant});
  std::ranges::transform(layer.vinegar_oil, std::back_inserter(pieces), joined);
}

}  // namespace

Pieces table_pieces(Strategy strategy) {
  if (strategy != Strategy::FullTable) {
    return {};
  }
  using kernels::FullTable;
  Pieces pieces(FullTable::kPieces);
  for (unsigned a = 0; a < 256; ++a) {
    for (unsigned b = 0; b < 256; ++b) {
      pieces[a / FullTable::kBand * 3 + b / FullTable::kBand].push_back(kernels::byte_product(a, b));
    }
  }
  return pieces;
}

Pieces signing_pieces(const Variant& variant, const SecretKey& key) {
  Pieces pieces = table_pieces(variant.strategy);
  pieces.push_back(key.noise_key);
  for (const AffineMap* map : {&key.inverse_s, &key.inverse_t}) {
    add_affine_map(*map, variant.strategy == Strategy::Tuned ? key.parameters.first_oil : map->offset.size(),
                   pieces);
  }
  for (const Layer& layer : key.layers) {
    add_layer(layer, pieces);
  }
  return pieces;
}

Pieces verifying_pieces(const Variant& variant, ByteView public_key) {
  require_public_key(variant.parameters, public_key);
  const size_t equations = variant.parameters.equations();
  const size_t variables = variant.parameters.variables();
  Pieces pieces = table_pieces(variant.strategy);
  if (variant.layout != kernels::Layout::ByMonomial) {
    for (size_t equation = 0; equation < equations; ++equation) {
      Bytes& polynomial = pieces.emplace_back();
      for (size_t column = 0; column < variant.parameters.monomials(); ++column) {
        polynomial.push_back(public_key[column * equations + equation]);
      }
    }
    return pieces;
  }
  const auto take = [&](size_t columns) {
    pieces.emplace_back(public_key.begin(), public_key.begin() + columns * equations);
    public_key = public_key.subspan(columns * equations);
  };
  take(variables);
  for (size_t run = 0; run <= variables; ++run) {
    take(variables / 2);
  }
  take(1);
  return pieces;
}

}  // namespace mulbench::rainbow
