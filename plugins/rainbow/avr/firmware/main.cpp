// One image: RAINBOW_VINEGAR and RAINBOW_OIL give its parameters. With RAINBOW_SIGN it signs. It uses the
// paper's multiplier RAINBOW_FIELD, and to verify its RAINBOW_LAYOUT, or else is `tuned`.
#include "plugins/rainbow/avr/firmware/mailbox.h"
#include "plugins/rainbow/kernels/full_table.h"
#include "plugins/rainbow/kernels/log_table.h"
#include "plugins/rainbow/kernels/paper_map.h"
#include "plugins/rainbow/kernels/paper_signer.h"
#include "plugins/rainbow/kernels/scheme.h"
#include "plugins/rainbow/kernels/subfield.h"

#if !defined(RAINBOW_FIELD) && defined(RAINBOW_SIGN)
#include "plugins/rainbow/avr/firmware/table_engine.h"
#include "plugins/rainbow/kernels/tuned_signer.h"
#elif !defined(RAINBOW_FIELD)
#include "plugins/rainbow/avr/firmware/sorted_map.h"
#endif

using namespace mulbench::rainbow;
using namespace mulbench::rainbow::kernels;

extern "C" {
void sha256_compress(uint8_t* state, const uint8_t* block);
extern const uint8_t sha256_first_state[kDigestSize];
// The host writes the index just past the program, and the pieces after it.
extern const Address flash_index[] asm("__data_load_end");
Mailbox mailbox __attribute__((section(".noinit")));
}

namespace {

using Parameters = Shape<RAINBOW_VINEGAR, RAINBOW_OIL>;
static_assert(Parameters::kVariables + kSaltSize <= sizeof mailbox.signature, "the signature must fit");

constexpr uint8_t kBlockSize = sizeof mailbox.chunk;

class Sha256 {
 public:
  void start() {
    memcpy_P(state_, sha256_first_state, sizeof state_);
    bits_ = 0;
  }

  void add_block(const uint8_t* block) {
    sha256_compress(state_, block);
    bits_ += 8 * kBlockSize;
  }

  // With less than a block.
  __attribute__((noinline)) void finish(const uint8_t* data, uint8_t size, uint8_t* digest) {
    uint8_t block[kBlockSize];
    memcpy(block, data, size);
    block[size] = 0x80;
    memset(block + size + 1, 0, kBlockSize - size - 1);
    if (size >= kBlockSize - 8) {
      sha256_compress(state_, block);
      memset(block, 0, kBlockSize);
    }
    const uint32_t bits = __builtin_bswap32(bits_ + 8 * size);
    memcpy(block + kBlockSize - sizeof bits, &bits, sizeof bits);
    sha256_compress(state_, block);
    for (uint8_t index = kDigestSize; index-- != 0;) {
      *digest++ = state_[index];
    }
  }

 private:
  uint8_t state_[kDigestSize];
  uint32_t bits_;  // enough for 512 MB
};

Sha256 message_hash __attribute__((section(".noinit")));

bool operate(const uint8_t* digest) {
#ifdef RAINBOW_FIELD
  const RAINBOW_FIELD field(flash_index);
  const Index key = flash_index + RAINBOW_FIELD::kPieces;
#endif
#if defined(RAINBOW_FIELD) && defined(RAINBOW_SIGN)
  PaperSigner<Parameters, RAINBOW_FIELD> signer(field, key);
  return sign_digest<Parameters>(signer, key, digest, mailbox.signature);
#elif defined(RAINBOW_FIELD)
  PaperMap<Parameters, RAINBOW_FIELD, Layout::RAINBOW_LAYOUT> map{field, key};
  return verify_digest<Parameters>(map, digest, mailbox.signature);
#elif defined(RAINBOW_SIGN)
  TunedSigner<Parameters, TableEngine<Parameters>> signer(flash_index);
  return sign_digest<Parameters>(signer, flash_index, digest, mailbox.signature);
#else
  SortedMap<Parameters> map;
  return verify_digest<Parameters>(map, digest, mailbox.signature);
#endif
}

}  // namespace

void kernels::hash_short(const uint8_t* data, uint8_t size, uint8_t* digest) {
  Sha256 hash;
  hash.start();
  hash.finish(data, size, digest);
}

extern "C" void serve() {
  if (mailbox.is_first_chunk != 0) {
    message_hash.start();
  }
  if (mailbox.chunk_size == kBlockSize) {
    message_hash.add_block(mailbox.chunk);
    return;
  }
  uint8_t digest[kDigestSize];
  message_hash.finish(mailbox.chunk, mailbox.chunk_size, digest);
  mailbox.succeeded = operate(digest);
}
