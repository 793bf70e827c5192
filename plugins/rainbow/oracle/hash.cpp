#include "plugins/rainbow/reference/hash.h"

#include <stdexcept>

#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace mulbench::rainbow {

Bytes sha256(std::initializer_list<ByteView> parts) {
  Bytes joined;
  for (const ByteView part : parts) {
    joined.insert(joined.end(), part.begin(), part.end());
  }
  Bytes digest(SHA256_DIGEST_LENGTH);
  if (SHA256(joined.data(), joined.size(), digest.data()) == nullptr) {
    throw std::runtime_error("OpenSSL could not compute SHA-256");
  }
  return digest;
}

Bytes target_of(const Parameters& parameters, ByteView message, ByteView salt) {
  Bytes link = sha256({sha256({message}), salt});
  Bytes target = link;
  while (target.size() < parameters.equations()) {
    link = sha256({link});
    target.insert(target.end(), link.begin(), link.end());
  }
  target.resize(parameters.equations());
  return target;
}

std::string oracle_version() {
  return std::string("plain Rainbow, hashing by ") + OpenSSL_version(OPENSSL_VERSION);
}

}  // namespace mulbench::rainbow
