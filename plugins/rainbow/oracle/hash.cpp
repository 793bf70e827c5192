#include "plugins/rainbow/oracle/hash.h"

#include "engine/plugin/openssl.h"
#include "engine/support/sha256.h"

namespace mulbench::rainbow {

Bytes sha256(std::initializer_list<ByteView> parts) {
  Bytes joined;
  for (const ByteView part : parts) {
    joined.insert(joined.end(), part.begin(), part.end());
  }
  return mulbench::sha256(joined);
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
  return "plain Rainbow, hashing by " + openssl::version();
}

}  // namespace mulbench::rainbow
