#include "engine/cpu/timing_facts.h"
#include "plugins/multiprecision/cpu/multiplier.h"

namespace mulbench::multiprecision {

namespace {

using openssl::require;

// The numbers and the context keep their memory from one product to the next.
class OpensslMultiplier : public Multiplier {
 public:
  explicit OpensslMultiplier(Shape shape) : shape_(shape) {
    facts = cpu::peer_facts(
        shape.has_modulus() ? "BN_mod_mul_montgomery" : (shape.is_square() ? "BN_sqr" : "BN_mul"),
        shape.has_modulus() ? cpu::scalar_instructions() : "scalar code", false);
    facts["openssl"] = openssl::version();
  }

  void load(const Operands& operands) override {
    a_ = openssl::big_number(operands.a);
    b_ = openssl::big_number(operands.b);
    if (!shape_.has_modulus()) {
      return;
    }
    // OpenSSL divides by as many whole words as the modulus has, so `a` makes up the difference.
    const openssl::BigNumber modulus = openssl::big_number(operands.modulus);
    form_.reset(BN_MONT_CTX_new());
    require(form_ && BN_MONT_CTX_set(form_.get(), modulus.get(), context_.get()) == 1);
    int excess = (BN_num_bits(modulus.get()) + BN_BITS2 - 1) / BN_BITS2 * BN_BITS2;
    for (excess -= 8 * shape_.bytes; excess < 0; ++excess) {
      require((BN_is_odd(a_.get()) == 0 || BN_add(a_.get(), a_.get(), modulus.get()) == 1) &&
              BN_rshift1(a_.get(), a_.get()) == 1);
    }
    require(BN_mod_lshift(a_.get(), a_.get(), excess, modulus.get(), context_.get()) == 1);
  }

  void run(size_t count, const cpu::Crew& /*crew*/) override {
    bool succeeded = true;
    for (; count > 0; --count) {
      succeeded &=
          (form_ ? BN_mod_mul_montgomery(result_.get(), a_.get(), b_.get(), form_.get(), context_.get())
           : shape_.is_square() ? BN_sqr(result_.get(), a_.get(), context_.get())
                                : BN_mul(result_.get(), a_.get(), b_.get(), context_.get())) == 1;
    }
    require(succeeded);
  }

  Bytes take_result() override {
    Bytes result = openssl::bytes_of(*result_, shape_.result_bytes());
    require(BN_set_word(result_.get(), 0xa5) == 1);
    return result;
  }

 private:
  Shape shape_;
  openssl::BigContext context_ = openssl::big_context();
  openssl::BigNumber a_;
  openssl::BigNumber b_;
  openssl::BigNumber result_ = openssl::big_number();
  std::unique_ptr<BN_MONT_CTX, openssl::Freeing<BN_MONT_CTX_free>> form_;
};

}  // namespace

std::unique_ptr<Multiplier> openssl_multiplier(Shape shape) {
  return std::make_unique<OpensslMultiplier>(shape);
}

}  // namespace mulbench::multiprecision
