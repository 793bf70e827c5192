#pragma once

#include <initializer_list>
#include <string>

#include "plugins/rainbow/oracle/parameters.h"

namespace mulbench::rainbow {

// OpenSSL's, of the parts joined.
Bytes sha256(std::initializer_list<ByteView> parts);

// What a signature's variables must map to: the first bytes of h || SHA-256(h) || ..., where
// h = SHA-256(SHA-256(message) || salt).
Bytes target_of(const Parameters& parameters, ByteView message, ByteView salt);

std::string oracle_version();

}  // namespace mulbench::rainbow
