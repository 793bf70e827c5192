// How the host, or a debugger, talks to an image. It fills `mailbox` and calls serve() for each chunk of the
// message, so a message may be longer than RAM. A chunk that is not full ends it, and starts the operation.
#pragma once

#include <stdint.h>

namespace mulbench {
namespace rainbow {

struct Mailbox {
  uint8_t is_first_chunk;
  uint8_t chunk_size;
  uint8_t chunk[64];
  uint8_t signature[104];
  uint8_t succeeded;  // a signature was made, or is valid
};

}  // namespace rainbow
}  // namespace mulbench
