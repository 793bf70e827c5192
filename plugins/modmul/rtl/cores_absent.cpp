// Takes the place of cores.cpp in a build without Verilator.
#include "engine/plugin/back_ends.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

std::unique_ptr<Core> choe_shin_core() {
  plugin::skip_without(plugin::BackEnd::Rtl);
}

std::unique_ptr<Core> tuned_core() {
  plugin::skip_without(plugin::BackEnd::Rtl);
}

std::unique_ptr<Core> interleaved_core() {
  plugin::skip_without(plugin::BackEnd::Rtl);
}

std::unique_ptr<Core> montgomery_core(int /*word_bits*/) {
  plugin::skip_without(plugin::BackEnd::Rtl);
}

}  // namespace mulbench::modmul
