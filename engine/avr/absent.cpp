// Takes the place of the files that need simavr and libelf, in a build without them.
#include "engine/avr/functions.h"
#include "engine/avr/simulator.h"
#include "engine/plugin/back_ends.h"

struct avr_t {};

namespace mulbench::avr {
namespace {

[[noreturn]] void skip() {
  plugin::skip_without(plugin::BackEnd::Avr);
}

}  // namespace

Simulator::Simulator(const Chip& chip, const Image& /*image*/) : chip_(chip), free_ram_start_(0) {
  skip();
}

Simulator::~Simulator() = default;

Profile Simulator::call(uint32_t /*entry*/, std::span<const uint16_t> /*arguments*/,
                        const CallOptions& /*options*/) {
  skip();
}

Profile Simulator::call_with(uint32_t /*entry*/, const Registers& /*registers*/,
                             const CallOptions& /*options*/) {
  skip();
}

const DecodedInstruction& Simulator::decode_at(uint32_t /*address*/) {
  skip();
}

uint32_t Simulator::past_next(uint32_t /*address*/) const {
  skip();
}

std::vector<uint32_t> Simulator::reached() const {
  skip();
}

std::span<uint8_t> Simulator::ram() {
  skip();
}

std::span<const uint8_t> Simulator::registers() const {
  skip();
}

std::string Simulator::version() {
  return {};
}

uint32_t Image::address_of(const std::string& /*symbol*/) const {
  skip();
}

const Function& FunctionTable::pick(const std::string& /*wanted*/,
                                    const std::vector<std::string>& /*likely*/) const {
  skip();
}

const Function* FunctionTable::at(uint32_t /*address*/) const {
  skip();
}

Image load_elf(const std::filesystem::path& /*file*/) {
  skip();
}

Image parse_elf(std::span<const uint8_t> /*contents*/) {
  skip();
}

FunctionTable read_functions(std::span<const uint8_t> /*elf_file*/) {
  skip();
}

}  // namespace mulbench::avr
