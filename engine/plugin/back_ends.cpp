#include "engine/plugin/back_ends.h"

#include <array>

#include "engine/plugin/study.h"

namespace mulbench::plugin {
namespace {

struct About {
  bool built;
  const char* requirement;
  const char* absence;
};

const About& about(BackEnd back_end) {
  static constexpr std::array kBackEnds{
      About{MULBENCH_AVR != 0, "simulator",
            "this build has no AVR back end; install libsimavr-dev, libelf-dev, gcc-avr and avr-libc, and "
            "build again with -DMULBENCH_AVR=ON"},
      About{MULBENCH_RTL != 0, "simulator",
            "this build has no RTL back end; install verilator, and build again with -DMULBENCH_RTL=ON"},
      About{MULBENCH_CPU != 0, "cpu", "this build has no CPU back end; build again with -DMULBENCH_CPU=ON"}};
  return kBackEnds.at(static_cast<size_t>(back_end));
}

}  // namespace

bool is_built(BackEnd back_end) {
  return about(back_end).built;
}

void skip_without(BackEnd back_end) {
  throw Skip(about(back_end).absence);
}

Requirement requirement_of(BackEnd back_end, const std::string& version) {
  const About& facts = about(back_end);
  return {facts.requirement, facts.built, facts.built ? version : facts.absence};
}

}  // namespace mulbench::plugin
