// An image on the simulated XMEGA.
#pragma once

#include <filesystem>
#include <random>

#include "engine/sample.h"
#include "plugins/rainbow/chip/meter.h"
#include "plugins/rainbow/machine.h"
#include "plugins/rainbow/pieces.h"

namespace mulbench::rainbow {

// The paper's Table 2. Flash includes the boot section.
struct Capacity {
  const char* metric;
  const char* chip;
  size_t flash;
  size_t sram;
};
inline constexpr std::array kCapacities{Capacity{"fits_atmega328p", "ATmega328P", 32768, 2048},
                                        Capacity{"fits_atmega128", "ATmega128", 131072, 4096},
                                        Capacity{"fits_atxmega128a1", "ATxmega128A1", 139264, 8192},
                                        Capacity{"fits_atxmega256a3", "ATxmega256A3", 270336, 16384}};
inline constexpr size_t kChipFlash = kCapacities.back().flash;

class ChipMachine : public Machine {
 public:
  // Throws plugin::Skip if the image needs more flash than the limit.
  ChipMachine(const Variant& variant, const Pieces& pieces, size_t flash_limit = kChipFlash);

  void run(Job& job) override { run(job, nullptr); }
  void run(Job& job, const Watcher& watcher);
  [[nodiscard]] Facts environment() const override;
  void keep(const std::filesystem::path& directory) const;

  [[nodiscard]] const avr::Image& image() const { return image_; }
  [[nodiscard]] ByteView registers() const { return simulator_.registers(); }

  // Both are of the last job.
  [[nodiscard]] const Cost& cost() const { return cost_; }
  [[nodiscard]] std::vector<Reading> readings() const;

 private:
  [[nodiscard]] const Bytes& flash() const { return image_.flash.front().bytes; }

  Variant variant_;
  avr::Image image_;
  avr::Simulator simulator_;
  Meter meter_;
  std::minstd_rand noise_;
  Cost cost_;
};

}  // namespace mulbench::rainbow
