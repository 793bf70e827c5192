// Users' ELF files. libelf is not instrumented, but the sanitizers see what it copies and allocates.
#include "engine/avr/fault.h"
#include "engine/avr/functions.h"
#include "engine/avr/image.h"
#include "tests/fuzz/fuzz.h"

namespace mulbench::fuzz {
namespace {

void check_image(std::span<const uint8_t> file) {
  const avr::Image image = avr::parse_elf(file);
  require(!image.flash.empty(), "a program has code");
  for (const avr::Segment& segment : image.flash) {
    require(!segment.bytes.empty() && segment.bytes.size() <= file.size(), "code comes from the file");
  }
  for (const avr::Segment& segment : image.ram) {
    require(segment.address + segment.bytes.size() <= 0x10000, "variables lie in the address space");
  }
}

void check_functions(std::span<const uint8_t> file) {
  const avr::FunctionTable table = avr::read_functions(file);
  const avr::Function& entry = table.pick("", {"kernel"});
  require(entry.size > 0 && table.at(entry.address) != nullptr, "a function holds its own address");
}

void check(const std::string& bytes) {
  const std::vector<uint8_t> file(bytes.begin(), bytes.end());
  for (const auto reader : {check_image, check_functions}) {
    try {
      reader(file);
    } catch (const avr::Fault&) {
      continue;
    }
  }
}

}  // namespace
}  // namespace mulbench::fuzz

MULBENCH_FUZZ(mulbench::fuzz::check)
