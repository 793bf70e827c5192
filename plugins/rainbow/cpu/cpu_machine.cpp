#include "plugins/rainbow/cpu/cpu_machine.h"

#include <stdexcept>

#include <openssl/evp.h>

#include "engine/cpu/features.h"
#include "engine/plugin/study.h"
#include "mulbench_timed_build.h"
#include "plugins/rainbow/cpu/kernels.h"
#include "plugins/rainbow/kernels/full_table.h"
#include "plugins/rainbow/kernels/log_table.h"
#include "plugins/rainbow/kernels/paper_map.h"
#include "plugins/rainbow/kernels/paper_signer.h"
#include "plugins/rainbow/kernels/scheme.h"
#include "plugins/rainbow/kernels/subfield.h"
#include "plugins/rainbow/oracle/hash.h"

namespace mulbench::rainbow {
namespace {

using kernels::Index;
using kernels::Layout;

static_assert(IcShape::kVinegar == kIc.vinegar && IcShape::kOil == kIc.first_oil);
static_assert(SmallShape::kVinegar == kSmall.vinegar && SmallShape::kOil == kSmall.first_oil);

// Keeps its context, since looking the algorithm up takes longer than hashing a block.
void hash(ByteView data, uint8_t* digest) {
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                     &EVP_MD_CTX_free);
  const bool is_new = context != nullptr && EVP_MD_CTX_get0_md(context.get()) == nullptr;
  if (context == nullptr ||
      EVP_DigestInit_ex2(context.get(), is_new ? EVP_sha256() : nullptr, nullptr) != 1 ||
      EVP_DigestUpdate(context.get(), data.data(), data.size()) != 1 ||
      EVP_DigestFinal_ex(context.get(), digest, nullptr) != 1) {
    throw std::runtime_error("OpenSSL could not compute SHA-256");
  }
}

template <class Shape, class Field>
bool paper_sign(Index index, const uint8_t* digest, uint8_t* signature) {
  kernels::PaperSigner<Shape, Field> signer(Field(index), index + Field::kPieces);
  return kernels::sign_digest<Shape>(signer, index + Field::kPieces, digest, signature);
}

template <class Shape, class Field, Layout Arrangement>
bool paper_verify(Index index, const uint8_t* digest, uint8_t* signature) {
  const kernels::PaperMap<Shape, Field, Arrangement> map{Field(index), index + Field::kPieces};
  return kernels::verify_digest<Shape>(map, digest, signature);
}

template <class Shape, class Field>
Kernel paper_kernel(const Variant& variant) {
  constexpr std::array kByLayout{paper_verify<Shape, Field, Layout::Triangular>,
                                 paper_verify<Shape, Field, Layout::Packed>,
                                 paper_verify<Shape, Field, Layout::ByMonomial>};
  return variant.signs ? paper_sign<Shape, Field> : kByLayout.at(static_cast<size_t>(variant.layout));
}

template <class Shape>
Kernel paper_kernel(const Variant& variant) {
  if (variant.strategy == Strategy::Subfield) {
    return paper_kernel<Shape, kernels::Subfield>(variant);
  }
  return variant.strategy == Strategy::FullTable ? paper_kernel<Shape, kernels::FullTable>(variant)
                                                 : paper_kernel<Shape, kernels::LogTable>(variant);
}

class CpuMachine : public Machine {
 public:
  CpuMachine(const Variant& variant, const Pieces& pieces) {
    choose_kernel(variant);
    for (const Bytes& piece : pieces) {
      store_.insert(store_.end(), piece.begin(), piece.end());
    }
    store_.resize(store_.size() + kOverrun);
    const uint8_t* address = store_.data();
    for (const Bytes& piece : pieces) {
      index_.push_back(address);
      address += piece.size();
    }
  }

  void run(Job& job) override {
    std::array<uint8_t, kernels::kDigestSize> digest{};
    hash(job.message, digest.data());
    job.succeeded = kernel_(index_.data(), digest.data(), job.signature.data());
  }

  [[nodiscard]] Facts environment() const override {
    return plugin::with_timed_build({{"code_path", code_path_}, {"oracle", oracle_version()}},
                                    MULBENCH_TIMED_BUILD);
  }

 private:
  static constexpr size_t kOverrun = 32;

  void choose_kernel(const Variant& variant) {
    const bool small = variant.parameters == kSmall;
    if (variant.strategy != Strategy::Tuned) {
      kernel_ = small ? paper_kernel<SmallShape>(variant) : paper_kernel<IcShape>(variant);
      return;
    }
    kernel_ = portable_kernel(variant.signs, small);
#ifdef __x86_64__
    if (cpu::usable_features().avx2) {
      kernel_ = avx2_kernel(variant.signs, small);
      code_path_ = "avx2";
    }
#endif
  }

  Kernel kernel_ = nullptr;
  const char* code_path_ = "portable";
  Bytes store_;
  std::vector<kernels::Address> index_;
};

}  // namespace

void kernels::hash_short(const uint8_t* data, uint8_t size, uint8_t* digest) {
  hash({data, size}, digest);
}

std::unique_ptr<Machine> cpu_machine(const Variant& variant, const Pieces& pieces) {
  return std::make_unique<CpuMachine>(variant, pieces);
}

}  // namespace mulbench::rainbow
