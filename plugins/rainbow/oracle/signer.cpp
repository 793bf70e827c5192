#include "plugins/rainbow/oracle/signer.h"

#include <stdexcept>

#include "plugins/rainbow/oracle/field.h"
#include "plugins/rainbow/oracle/hash.h"

namespace mulbench::rainbow {
namespace {

Attempt begin_attempt(const SecretKey& key, ByteView message, uint8_t number) {
  Bytes noise;
  for (uint8_t block = 0; noise.size() < kSaltBytes + key.parameters.vinegar; ++block) {
    const Bytes more = sha256({key.noise_key, sha256({message}), Bytes{number, block}});
    noise.insert(noise.end(), more.begin(), more.end());
  }
  const auto vinegar = noise.begin() + kSaltBytes;
  Attempt attempt{{noise.begin(), vinegar}, {vinegar, vinegar + key.parameters.vinegar}};
  attempt.target = target_of(key.parameters, message, attempt.salt);
  attempt.central_target = key.inverse_s(attempt.target);
  return attempt;
}

LayerSystem solve_layer(const Layer& layer, ByteView vinegar, ByteView wanted) {
  Bytes right = layer.constant;
  add_multiple(right, wanted, 1);
  for (size_t i = 0; i < vinegar.size(); ++i) {
    add_multiple(right, layer.vinegar_linear[i], vinegar[i]);
    for (size_t j = 0; j <= i; ++j) {
      add_multiple(right, layer.vinegar_vinegar[pairs_of(i) + j], product(vinegar[i], vinegar[j]));
    }
  }
  LayerSystem system{layer.oil_linear};
  for (size_t equation = 0; equation < layer.oil(); ++equation) {
    for (size_t i = 0; i < vinegar.size(); ++i) {
      add_multiple(system.rows[equation], layer.vinegar_oil[equation][i], vinegar[i]);
    }
    system.rows[equation].push_back(right[equation]);
  }
  if (std::vector<Bytes> reduced = system.rows; reduce_rows(reduced)) {
    for (const Bytes& row : reduced) {
      system.oil.push_back(row.back());
    }
  }
  return system;
}

}  // namespace

Signing sign(const SecretKey& key, ByteView message) {
  Signing signing;
  for (int number = 0; number <= UINT8_MAX; ++number) {
    Attempt& attempt = signing.attempts.emplace_back(begin_attempt(key, message, number));
    Bytes known = attempt.vinegar;
    for (const Layer& layer : key.layers) {
      const ByteView wanted =
          ByteView(attempt.central_target).subspan(known.size() - attempt.vinegar.size(), layer.oil());
      const Bytes& oil = attempt.systems.emplace_back(solve_layer(layer, known, wanted)).oil;
      if (oil.empty()) {
        break;
      }
      known.insert(known.end(), oil.begin(), oil.end());
    }
    if (known.size() == key.parameters.variables()) {
      signing.signature = key.inverse_t(known);
      signing.signature.insert(signing.signature.end(), attempt.salt.begin(), attempt.salt.end());
      return signing;
    }
  }
  throw std::runtime_error("every attempt met a singular system: use another key");
}

}  // namespace mulbench::rainbow
