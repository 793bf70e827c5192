// A plugin that dies at its first request, if its interface version lets it get that far.
#include "engine/plugin/abi.h"
#include "tests/support/die.h"

const mulbench_plugin* mulbench_plugin_entry() {
  static const mulbench_plugin entry{MULBENCH_PLUGIN_VERSION + VERSIONS_AHEAD,
                                     []() -> void* { return nullptr; }, [](void* /*state*/) {},
                                     [](void* /*state*/, const char* /*request*/) {
                                       mulbench::test::die_as_if_killed();
                                       return "";
                                     }};
  return &entry;
}
