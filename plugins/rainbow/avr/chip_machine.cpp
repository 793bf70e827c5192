#include "plugins/rainbow/avr/chip_machine.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "engine/avr/readings.h"
#include "engine/files.h"
#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/rainbow/avr/firmware/mailbox.h"
#include "plugins/rainbow/avr/flash.h"
#include "plugins/rainbow/oracle/hash.h"

namespace mulbench::rainbow {
namespace {

avr::Image image_that_fits(const Variant& variant, const Pieces& pieces, size_t limit) {
  avr::Image image = image_with(program_for(variant), pieces);
  if (const size_t size = image.flash.front().bytes.size(); size > limit) {
    throw plugin::Skip(fmt::format(
        "the image takes {} bytes of flash, {} over the limit of {}: use a smaller strategy, "
        "parameters=small{}",
        size, size - limit, limit, limit < kChipFlash ? " or a higher flash_kb" : " or target=cpu"));
  }
  return image;
}

}  // namespace

ChipMachine::ChipMachine(const Variant& variant, const Pieces& pieces, size_t flash_limit)
    : variant_(variant),
      image_(image_that_fits(variant, pieces, flash_limit)),
      simulator_(avr::chip_named(kChip), image_),
      meter_(ByteView(flash()).first(image_.address_of("__data_load_end"))) {}

void ChipMachine::run(Job& job, const Watcher& watcher, const avr::CallOptions& options) {
  // The image has no code to clear RAM, so it must not rely on what it finds there.
  std::ranges::generate(simulator_.ram(), [this] { return static_cast<uint8_t>(noise_() >> 8U); });
  uint8_t* const in_ram = &simulator_.ram()[image_.address_of("mailbox") - simulator_.chip().ram_start];
  cost_ = {};
  Mailbox mailbox{.is_first_chunk = 1, .succeeded = static_cast<uint8_t>(job.succeeded)};
  std::ranges::copy(job.signature, mailbox.signature);
  ByteView unsent = job.message;
  do {
    mailbox.chunk_size = std::min(unsent.size(), sizeof mailbox.chunk);
    std::ranges::copy(unsent.first(mailbox.chunk_size), mailbox.chunk);
    unsent = unsent.subspan(mailbox.chunk_size);
    std::memcpy(in_ram, &mailbox, sizeof mailbox);
    meter_.call(simulator_, image_.address_of("serve"), cost_, watcher, options);
    mailbox.is_first_chunk = 0;
  } while (mailbox.chunk_size == sizeof mailbox.chunk);
  std::memcpy(&mailbox, in_ram, sizeof mailbox);
  std::copy_n(mailbox.signature, job.signature.size(), job.signature.begin());
  job.succeeded = mailbox.succeeded != 0;
}

std::vector<Reading> ChipMachine::readings() const {
  std::vector<Reading> readings =
      avr::readings_of(simulator_.chip(), cost_.cycles, flash().size(), cost_.stack);
  avr::add_time(readings, simulator_.chip(), cost_.cycles);
  const auto add = [&](const char* metric, auto value, Origin origin = Origin::Modelled) {
    readings.push_back({metric, static_cast<double>(value), origin});
  };
  const size_t sram = simulator_.free_ram_start() - simulator_.chip().ram_start + cost_.stack;
  add("flash_share", 100.0 * static_cast<double>(flash().size()) / kChipFlash, Origin::Static);
  add("program_flash", image_.address_of("__data_load_end"), Origin::Static);
  add("sram", sram, Origin::Simulated);
  add("cycles_without_hashing", cost_.cycles - cost_.by_phase[static_cast<size_t>(kernels::Phase::Hashing)]);
  for (size_t phase = 0; phase < kPhaseMetrics.size(); ++phase) {
    add(kPhaseMetrics[phase], cost_.by_phase[phase]);
  }
  for (size_t work = 0; work < kWorkMetrics.size(); ++work) {
    add(kWorkMetrics[work], cost_.by_work[work]);
  }
  for (const Capacity& capacity : kCapacities) {
    add(capacity.metric, flash().size() <= capacity.flash && sram <= capacity.sram, Origin::Modelled);
  }
  return readings;
}

Facts ChipMachine::environment() const {
  return avr::facts_of(ByteView(flash()).first(image_.address_of("__data_load_end")), oracle_version(),
                       MULBENCH_AVR_COMPILER);
}

void ChipMachine::keep(const std::filesystem::path& directory) const {
  const ByteView program = program_for(variant_);
  write_file(directory / "program.elf", std::string(program.begin(), program.end()));
  write_file(directory / "flash.hex", intel_hex(flash()));
}

}  // namespace mulbench::rainbow
