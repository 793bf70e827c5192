// The cores that are built with the plugin.
#include <array>

#include <ChoeShinModel.h>
#include <InterleavedModel.h>
#include <Montgomery16Model.h>
#include <Montgomery24Model.h>
#include <Montgomery32Model.h>
#include <Montgomery40Model.h>
#include <Montgomery48Model.h>
#include <Montgomery56Model.h>
#include <Montgomery64Model.h>
#include <Montgomery8Model.h>
#include <TunedModel.h>

#include "plugins/modmul/rtl/verilated_core.h"

namespace mulbench::modmul {
namespace {

template <typename Model>
std::unique_ptr<Core> make() {
  return std::unique_ptr<Core>(new VerilatedCore<Model>);
}

}  // namespace

std::unique_ptr<Core> choe_shin_core() {
  return make<ChoeShinModel>();
}

std::unique_ptr<Core> tuned_core() {
  return make<TunedModel>();
}

std::unique_ptr<Core> interleaved_core() {
  return make<InterleavedModel>();
}

std::unique_ptr<Core> montgomery_core(int word_bits) {
  constexpr std::array kMakers{make<Montgomery8Model>,  make<Montgomery16Model>, make<Montgomery24Model>,
                               make<Montgomery32Model>, make<Montgomery40Model>, make<Montgomery48Model>,
                               make<Montgomery56Model>, make<Montgomery64Model>};
  static_assert(kMakers.size() == kMaxWordBits / kWordStep);
  return kMakers.at(word_bits / kWordStep - 1)();
}

}  // namespace mulbench::modmul
