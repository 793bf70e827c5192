// The size of a design on a Virtex-6, from Yosys. Nothing is placed or routed, so there is no clock rate.
#pragma once

#include <optional>

#include "engine/fpga_sim/design.h"
#include "engine/fpga_sim/file_lock.h"
#include "engine/tool.h"

namespace mulbench::fpga_sim {

struct Yosys {
  std::filesystem::path program;
  std::string version;  // "Yosys 0.23 (git sha1 7ce5011c24b)"
};

// The one on PATH, if it answers.
std::optional<Yosys> find_yosys();

struct Area {
  int64_t luts = 0;  // with inverters, which take a LUT each
  int64_t flip_flops = 0;
  int64_t dsps = 0;
  int64_t logic_depth = 0;  // the most cells on a path between registers or ports, whatever their delays

  bool operator==(const Area&) const = default;
};

// For `yosys -s`, in a folder that has the design's sources.
std::string synthesis_script(const Design& design);

// One run of Yosys, unless `cache` has its answer for this design, script and version.
// Processes that want the same answer wait for the first. Destroying this ends the run.
class Synthesis {
 public:
  Synthesis(Yosys yosys, Design design, const std::filesystem::path& cache);

  // Empty if it is still at work after `patience`. Throws std::runtime_error, with Yosys's words, if it
  // fails.
  std::optional<Area> wait(std::chrono::milliseconds patience);
  // "synthesising tuned, 12 s: ABC pass"
  [[nodiscard]] std::string progress() const;

 private:
  void start();
  Area finish(int status);

  Yosys yosys_;
  Design design_;
  std::filesystem::path cache_file_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<FileLock> lock_;
  std::optional<ScratchDirectory> scratch_;
  std::optional<Tool> tool_;
  std::optional<Area> area_;
};

}  // namespace mulbench::fpga_sim
