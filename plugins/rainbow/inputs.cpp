#include "plugins/rainbow/inputs.h"

#include <string>

#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/rainbow/oracle/hash.h"
#include "plugins/rainbow/oracle/signer.h"
#include "plugins/rainbow/oracle/verifier.h"

namespace mulbench::rainbow {
namespace {

Bytes hash_of(const std::string& text) {
  return sha256({Bytes(text.begin(), text.end())});
}

void spoil(Bytes& signature, const Bytes& message) {
  signature[message[0] % signature.size()] ^= 1U << (message[1] % 8);
}

}  // namespace

KeyPair::KeyPair(const Parameters& parameters, ByteView key_seed)
    : seed(key_seed.begin(), key_seed.end()),
      secret(secret_key_from(parameters, seed)),
      public_key(public_key_of(secret)) {}

void check_signature(const KeyPair& keys, const Job& done) {
  const Bytes expected = sign(keys.secret, done.message).signature;
  const bool is_valid =
      done.succeeded && verify(keys.secret.parameters, keys.public_key, done.message, done.signature);
  if (!is_valid || done.signature != expected) {
    throw plugin::WrongResult(
        is_valid ? "the signature is not the one that the seed gives" : "the signature does not verify",
        {{"key_seed", hex_of_bytes(keys.seed)},
         {"message", hex_of_bytes(done.message)},
         {"expected", hex_of_bytes(expected)},
         {"actual", done.succeeded ? hex_of_bytes(done.signature) : "none"}});
  }
}

void check_verdict(const Parameters& parameters, ByteView public_key, const Job& done) {
  if (done.succeeded != verify(parameters, public_key, done.message, done.signature)) {
    throw plugin::WrongResult(
        done.succeeded ? "an invalid signature was accepted" : "a valid signature was rejected",
        {{"public_key_sha256", hex_of_bytes(sha256({public_key}))},
         {"message", hex_of_bytes(done.message)},
         {"signature", hex_of_bytes(done.signature)},
         {"expected", done.succeeded ? "invalid" : "valid"},
         {"actual", done.succeeded ? "valid" : "invalid"}});
  }
}

Workload::Workload(const Variant& variant, int64_t seed, size_t size)
    : variant_(variant), seed_(seed), keys_(variant.parameters, hash_of("key " + std::to_string(seed))) {
  while (jobs_.size() < size) {
    const Bytes message = next_message();
    Signing signing = sign(keys_.secret, message);
    if (signing.attempts.size() > 1) {
      continue;
    }
    Bytes& signature = signing.signature;
    if (!variant.signs && jobs_.size() % 2 == 1) {
      spoil(signature, message);
    }
    const bool is_valid = verify(variant.parameters, keys_.public_key, message, signature);
    if (variant.signs && !is_valid) {
      throw std::logic_error("the plain signer and the plain verifier disagree");
    }
    answers_.push_back({message, signature, is_valid});
    jobs_.push_back({message, variant.signs ? Bytes(signature.size()) : signature, !is_valid});
  }
}

Bytes Workload::next_message() {
  return hash_of("message " + std::to_string(seed_) + " " + std::to_string(messages_++));
}

void Workload::check_another(Machine& machine) {
  Job job{next_message(), Bytes(variant_.parameters.signature_bytes())};
  if (variant_.signs) {
    machine.run(job);
    check_signature(keys_, job);
    return;
  }
  job.signature = sign(keys_.secret, job.message).signature;
  if (messages_ % 2 == 0) {
    spoil(job.signature, job.message);
  }
  machine.run(job);
  check_verdict(variant_.parameters, keys_.public_key, job);
}

Pieces Workload::pieces() const {
  return variant_.signs ? signing_pieces(variant_, keys_.secret)
                        : verifying_pieces(variant_, keys_.public_key);
}

void Workload::check(size_t index, const Job& done) const {
  const Job& answer = answers_.at(index);
  if (done.succeeded == answer.succeeded && done.signature == answer.signature) {
    return;
  }
  if (variant_.signs) {
    check_signature(keys_, done);
  } else {
    check_verdict(variant_.parameters, keys_.public_key, {answer.message, answer.signature, done.succeeded});
  }
}

}  // namespace mulbench::rainbow
