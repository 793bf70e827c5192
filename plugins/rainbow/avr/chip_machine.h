// An image on the simulated XMEGA.
#pragma once

#include <filesystem>
#include <random>

#include "engine/sample.h"
#include "plugins/rainbow/avr/meter.h"
#include "plugins/rainbow/machine.h"
#include "plugins/rainbow/pieces.h"

namespace mulbench::rainbow {

class ChipMachine : public Machine {
 public:
  // Throws plugin::Skip if the image needs more flash than the limit.
  ChipMachine(const Variant& variant, const Pieces& pieces, size_t flash_limit = kChipFlash);

  void run(Job& job) override { run(job, nullptr); }
  void run(Job& job, const Watcher& watcher, const avr::CallOptions& options = {});
  [[nodiscard]] Facts environment() const override;
  void keep(const std::filesystem::path& directory) const;

  [[nodiscard]] const avr::Image& image() const { return image_; }
  [[nodiscard]] const Bytes& flash() const { return image_.flash.front().bytes; }
  [[nodiscard]] ByteView registers() const { return simulator_.registers(); }

  // Both are of the last job.
  [[nodiscard]] const Cost& cost() const { return cost_; }
  [[nodiscard]] std::vector<Reading> readings() const;

 private:
  Variant variant_;
  avr::Image image_;
  avr::Simulator simulator_;
  Meter meter_;
  std::minstd_rand noise_;
  Cost cost_;
};

}  // namespace mulbench::rainbow
