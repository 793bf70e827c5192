#include "engine/cpu/guard.h"
#include "engine/plugin/study.h"

namespace mulbench::cpu {

void require_guards() {
  throw plugin::Skip("your own code does not run on the CPU under Windows: use WSL, or an AVR target");
}

std::shared_ptr<void> load_function(const std::filesystem::path& /*library*/, const std::string& /*symbol*/) {
  require_guards();
  return nullptr;
}

GuardedPages::GuardedPages(size_t /*bytes*/) {
  require_guards();
}

Watch::Watch() = default;
Watch::~Watch() = default;

std::optional<Mishap> Watch::call(HostEntry /*entry*/, const HostArguments& /*arguments*/, uint64_t /*noise*/,
                                  double /*patience_seconds*/) {
  require_guards();
  return std::nullopt;
}

}  // namespace mulbench::cpu
