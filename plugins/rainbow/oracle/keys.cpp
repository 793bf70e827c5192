#include "plugins/rainbow/oracle/keys.h"

#include <algorithm>
#include <optional>

#include "plugins/rainbow/oracle/field.h"
#include "plugins/rainbow/oracle/hash.h"

namespace mulbench::rainbow {
namespace {

constexpr size_t kNoiseKeyBytes = 16;

class KeyStream {
 public:
  explicit KeyStream(ByteView seed) : seed_(seed) {}

  Bytes vector(size_t size) {
    while (unread_.size() < size) {
      const Bytes counter{static_cast<uint8_t>(blocks_), static_cast<uint8_t>(blocks_ >> 8U),
                          static_cast<uint8_t>(blocks_ >> 16U), static_cast<uint8_t>(blocks_ >> 24U)};
      const Bytes block = sha256({seed_, counter});
      unread_.insert(unread_.end(), block.begin(), block.end());
      ++blocks_;
    }
    Bytes bytes(unread_.begin(), unread_.begin() + size);
    unread_.erase(unread_.begin(), unread_.begin() + size);
    return bytes;
  }

  std::vector<Bytes> matrix(size_t vectors, size_t size) {
    std::vector<Bytes> matrix(vectors);
    std::ranges::generate(matrix, [&] { return vector(size); });
    return matrix;
  }

 private:
  ByteView seed_;
  uint32_t blocks_ = 0;
  Bytes unread_;
};

std::optional<AffineMap> inverse_of(const AffineMap& map) {
  const size_t size = map.offset.size();
  AffineMap inverse{map.columns, Bytes(size)};
  for (size_t index = 0; index < size; ++index) {
    inverse.columns[index].resize(2 * size);
    inverse.columns[index][size + index] = 1;
  }
  if (!reduce_rows(inverse.columns)) {
    return std::nullopt;
  }
  for (Bytes& column : inverse.columns) {
    column.erase(column.begin(), column.begin() + size);
  }
  inverse.offset = inverse(map.offset);
  return inverse;
}

AffineMap read_affine_map(KeyStream& stream, size_t size) {
  AffineMap map;
  do {
    map = {stream.matrix(size, size), stream.vector(size)};
  } while (!inverse_of(map));
  return map;
}

Layer read_layer(KeyStream& stream, size_t vinegar, size_t oil) {
  Layer layer{stream.matrix(oil, oil), std::vector<std::vector<Bytes>>(oil)};
  std::ranges::generate(layer.vinegar_oil, [&] { return stream.matrix(vinegar, oil); });
  layer.vinegar_linear = stream.matrix(vinegar, oil);
  layer.vinegar_vinegar = stream.matrix(pairs_of(vinegar), oil);
  layer.constant = stream.vector(oil);
  return layer;
}

// Quadratic polynomials as forms in one more variable, the last, which stands for 1.
class Forms {
 public:
  explicit Forms(const Parameters& parameters)
      : size_(parameters.variables() + 1),
        equations_(parameters.equations()),
        coefficients_(size_ * size_ * equations_) {}

  [[nodiscard]] size_t one() const { return size_ - 1; }

  // The coefficients of x_i x_j in every equation.
  std::span<uint8_t> at(size_t i, size_t j) { return row(i).subspan(j * equations_, equations_); }

  void add_layer(const Layer& layer, size_t first_equation) {
    for (size_t k = 0; k < layer.oil(); ++k) {
      const size_t equation = first_equation + k;
      at(one(), one())[equation] = layer.constant[k];
      for (size_t i = 0; i < layer.vinegar(); ++i) {
        at(i, one())[equation] = layer.vinegar_linear[i][k];
        for (size_t j = 0; j <= i; ++j) {
          at(i, j)[equation] = layer.vinegar_vinegar[pairs_of(i) + j][k];
        }
      }
      for (size_t oil = 0; oil < layer.oil(); ++oil) {
        at(layer.vinegar() + oil, one())[equation] = layer.oil_linear[k][oil];
        for (size_t j = 0; j < layer.vinegar(); ++j) {
          at(layer.vinegar() + oil, j)[equation] = layer.vinegar_oil[k][j][oil];
        }
      }
    }
  }

  // Puts map(x) for x in the first factor of each product, and swaps the factors.
  void substitute_one_side(const AffineMap& map) {
    Forms before = *this;
    for (size_t i = 0; i < size_; ++i) {
      Bytes sum(size_ * equations_);
      add_multiple(sum, before.row(one()), i == one() ? 1 : 0);
      for (size_t k = 0; k < one(); ++k) {
        add_multiple(sum, before.row(k), i == one() ? map.offset[k] : map.columns[i][k]);
      }
      for (size_t j = 0; j < size_; ++j) {
        std::copy_n(sum.begin() + j * equations_, equations_, at(j, i).begin());
      }
    }
  }

 private:
  std::span<uint8_t> row(size_t i) {
    return std::span(coefficients_).subspan(i * size_ * equations_, size_ * equations_);
  }

  size_t size_;
  size_t equations_;
  Bytes coefficients_;
};

}  // namespace

Bytes AffineMap::operator()(ByteView x) const {
  Bytes image = offset;
  for (size_t index = 0; index < columns.size(); ++index) {
    add_multiple(image, columns[index], x[index]);
  }
  return image;
}

SecretKey secret_key_from(const Parameters& parameters, ByteView seed) {
  KeyStream stream(seed);
  return {parameters,
          stream.vector(kNoiseKeyBytes),
          read_affine_map(stream, parameters.equations()),
          read_affine_map(stream, parameters.variables()),
          {read_layer(stream, parameters.vinegar, parameters.first_oil),
           read_layer(stream, parameters.vinegar + parameters.first_oil, parameters.second_oil)}};
}

Bytes public_key_of(const SecretKey& key) {
  Forms forms(key.parameters);
  forms.add_layer(key.layers[0], 0);
  forms.add_layer(key.layers[1], key.parameters.first_oil);
  const AffineMap t = inverse_of(key.inverse_t).value();
  forms.substitute_one_side(t);
  forms.substitute_one_side(t);

  const AffineMap s = inverse_of(key.inverse_s).value();
  const size_t one = forms.one();
  Bytes public_key;
  const auto append = [&](size_t i, size_t j) {
    Bytes central(forms.at(i, j).begin(), forms.at(i, j).end());
    add_multiple(central, forms.at(j, i), i != j ? 1 : 0);
    Bytes column = s(central);
    add_multiple(column, s.offset, j != one ? 1 : 0);  // only the constant keeps the offset
    public_key.insert(public_key.end(), column.begin(), column.end());
  };
  for (size_t i = 0; i < one; ++i) {
    append(one, i);
  }
  for (size_t i = 0; i < one; ++i) {
    for (size_t j = 0; j <= i; ++j) {
      append(i, j);
    }
  }
  append(one, one);
  public_key.push_back(kSaltBytes);
  return public_key;
}

}  // namespace mulbench::rainbow
