#include "plugins/modmul/rtl/core_point.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/files.h"
#include "engine/fpga_sim/asic.h"
#include "engine/fpga_sim/virtex.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/modmul/inputs.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/oracle.h"
#include "plugins/modmul/rtl/driver.h"
#include "plugins/modmul/rtl/handshakes.h"
#include "plugins/modmul/rtl/waveform.h"

namespace mulbench::modmul {

namespace {

constexpr std::chrono::seconds kProgressInterval{1};
constexpr double kClockOfWaveforms = 100e6;  // where the core's own is not yet known

Reading counted(const char* metric, double value) {
  return {metric, value, Origin::Simulated};
}

// One sample for each pair of operands. The first also counts the set-up and a stream of all the pairs.
// Synthesis is one more sample, so it runs only for a core whose every result was right.
class CorePoint : public plugin::OpenPoint {
 public:
  CorePoint(const Point& point, const plugin::OpenOptions& options)
      : variant_(point, options.code),
        modulus_(modulus_at(point, options.seed)),
        clock_hertz_(1e6 * static_cast<double>(plugin::integer_at(point, "clock_mhz"))),
        inputs_(test_operands(modulus_, options.seed)),
        random_(~options.seed),
        checks_(options, std::ssize(inputs_)),
        keep_directory_(options.keep_directory),
        core_(prepare(plugin::name_at(point, "synthesis"))),
        driver_(*core_) {
    if (!keep_directory_.empty()) {
      keep_files(variant_, modulus_, inputs_, clock_hertz_ > 0 ? clock_hertz_ : kClockOfWaveforms,
                 keep_directory_);
    }
  }

  [[nodiscard]] int input_count() const override {
    return static_cast<int>(inputs_.size()) + (flow_ ? 1 : 0);
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts{
        {"simulator", variant_.is_built_on_demand() ? installed_verilator() : fpga_sim::Simulator::version()},
        {"oracle", openssl::version()},
        {"code_hash", variant_.design().hash()}};
    if (flow_) {
      facts["synthesis"] = flow_->tools + (asic_ ? "; nothing is placed, and no wires are counted"
                                                 : ", synth_xilinx for Virtex-6");
    }
    if (asic_) {
      facts["library"] = asic_->library();
    }
    return facts;
  }

  [[nodiscard]] plugin::Remarks remarks() const override { return remarks_; }

  std::vector<Reading> sample(int index) override {
    if (flow_ && index == std::ssize(inputs_)) {
      return synthesised(*flow_);
    }
    const SetUp set_up = driver_.load_modulus(modulus_);
    const Product product = driver_.multiply(inputs_.at(index));
    check_product(inputs_[index], modulus_, product.result);
    most_cycles_ = std::max(most_cycles_, product.cycles);

    std::vector<Reading> readings{counted("cycles", product.cycles)};
    if (core_->has_status()) {
      readings.insert(readings.end(), {counted("multiply_cycles", product.multiply_cycles),
                                       counted("reduce_cycles", product.cycles - product.multiply_cycles)});
    }
    if (clock_hertz_ > 0) {
      readings.push_back({"latency", product.cycles / clock_hertz_, Origin::Modelled});
    }
    if (index == 0) {
      add_set_up_and_stream(readings, set_up);
    }
    if (index + 1 == std::ssize(inputs_)) {
      check_more();
      readings.push_back(checks_.reading());
    }
    return readings;
  }

 private:
  // A core may take a while to build, so every reason to skip comes first.
  std::unique_ptr<Core> prepare(const std::string& synthesis) {
    if (const std::string objection = variant_.objection_to(modulus_); !objection.empty()) {
      throw plugin::Skip(objection);
    }
    if (synthesis == "asic") {
      flow_ = asic_.emplace().flow(variant_.design());
    } else if (clock_hertz_ == 0) {
      throw plugin::Skip("clock_mhz=0 is the core's own clock, which needs synthesis=asic");
    } else if (synthesis == "on") {
      const std::optional<fpga_sim::Program> yosys = fpga_sim::find_yosys();
      if (!yosys) {
        throw plugin::Skip(fmt::format(
            "synthesis needs Yosys, and none on PATH runs: {}, or use synthesis=off", kYosysRemedy));
      }
      flow_ = fpga_sim::virtex_flow(*yosys, variant_.design());
    }
    return variant_.make_core();
  }

  // The quick cores are those with estimates and corrections that few inputs reach.
  void check_more() {
    const int cycles = variant_.is_built_on_demand() ? 8000 : 2400;
    checks_.complete(std::ssize(inputs_) + cycles / (most_cycles_ + 2), [&](int64_t /*most*/) {
      const Operands operands = random_operands(modulus_, random_);
      check_product(operands, modulus_, driver_.multiply(operands).result);
      return 1;
    });
    if (variant_.is_built_on_demand()) {
      const Integer other = other_modulus();
      check_handshakes(
          *variant_.make_core(), [&] { return random_() % 2 == 0 ? modulus_ : other; }, 60, random_);
    }
  }

  // A core may be made for one prime. If it is right on a neighbour after a reset, it must also be able to
  // change to that.
  Integer other_modulus() {
    const Integer bit = Integer::power_of_two(modulus_.bit_length() / 2);
    Integer other = modulus_;
    std::ranges::transform(other.words, bit.words, other.words.begin(), std::bit_xor{});
    const Operands operands = test_operands(other, 1).back();
    const std::unique_ptr<Core> core = variant_.make_core();
    try {
      Driver driver(*core);
      driver.load_modulus(other);
      return driver.multiply(operands).result == expected_product(operands, other) ? other : modulus_;
    } catch (const CycleLimitReached&) {
      return modulus_;
    }
  }

  void add_set_up_and_stream(std::vector<Reading>& readings, const SetUp& set_up) {
    const Stream stream = driver_.stream(inputs_);
    for (size_t pair = 0; pair < inputs_.size(); ++pair) {
      check_product(inputs_[pair], modulus_, stream.results[pair]);
    }
    cycles_per_result_ = stream.cycles_per_result;
    readings.insert(readings.end(), {counted("setup_cycles", set_up.cycles),
                                     counted("cycles_per_result", cycles_per_result_)});
    if (core_->has_status()) {
      readings.push_back(counted("setup_iterations", set_up.iterations));
    }
    if (core_->has_status() && variant_.strategy().has_multiplier) {
      readings.push_back(counted("multiplier_utilisation", 100 * stream.multiplier_share));
    }
    if (clock_hertz_ > 0) {
      add_rates(readings, clock_hertz_);
    }
  }

  void add_rates(std::vector<Reading>& readings, double hertz) const {
    readings.push_back({"throughput", hertz / cycles_per_result_, Origin::Modelled});
    readings.push_back({"time", cycles_per_result_ / hertz, Origin::Modelled});
  }

  std::vector<Reading> synthesised(const fpga_sim::Flow& flow) {
    if (!synthesis_) {
      synthesis_.emplace(flow, cache_directory() / "synthesis");
    }
    const std::optional<std::filesystem::path> folder = synthesis_->wait(kProgressInterval);
    if (!folder) {
      throw plugin::Busy(synthesis_->progress());
    }
    if (!keep_directory_.empty()) {
      flow.write_inputs(keep_directory_);
      for (const std::string& output : flow.outputs) {
        write_file(keep_directory_ / output, read_bytes(*folder / output, uintmax_t{1} << 30U));
      }
    }
    if (asic_) {
      return readings_of(asic_->silicon_in(*folder).value());
    }
    const fpga_sim::Area area = fpga_sim::area_in(*folder).value();
    const auto reported = [](const char* metric, int64_t value) {
      return Reading{metric, static_cast<double>(value), Origin::Static};
    };
    return {reported("luts", area.luts), reported("flip_flops", area.flip_flops), reported("dsps", area.dsps),
            reported("logic_depth", area.logic_depth)};
  }

  std::vector<Reading> readings_of(const fpga_sim::Silicon& silicon) {
    const double hertz = clock_hertz_ > 0 ? clock_hertz_ : silicon.clock_hertz;
    const double gates = std::round(silicon.gates);
    std::vector<Reading> readings{{"gates", gates, Origin::Static},
                                  {"max_clock", silicon.clock_hertz, Origin::Static},
                                  {"gate_latency", gates * most_cycles_ * 1e9 / hertz, Origin::Modelled}};
    if (clock_hertz_ == 0) {
      readings.push_back({"latency", most_cycles_ / hertz, Origin::Modelled});
      add_rates(readings, hertz);
    }
    remarks_.add(fmt::format("critical path: {} to {}", silicon.path_start, silicon.path_end));
    remarks_.add(hertz > silicon.clock_hertz ? fmt::format("it cannot reach clock_mhz={}", hertz / 1e6) : "");
    return readings;
  }

  Variant variant_;
  Integer modulus_;
  double clock_hertz_;  // 0 for the core's own
  std::vector<Operands> inputs_;
  std::mt19937_64 random_;
  plugin::InputChecks checks_;
  std::filesystem::path keep_directory_;
  std::optional<fpga_sim::AsicTools> asic_;
  std::optional<fpga_sim::Flow> flow_;
  std::unique_ptr<Core> core_;
  Driver driver_;
  std::optional<fpga_sim::Synthesis> synthesis_;
  int most_cycles_ = 0;
  double cycles_per_result_ = 0;
  plugin::Remarks remarks_;
};

}  // namespace

std::unique_ptr<plugin::OpenPoint> open_core(const Point& point, const plugin::OpenOptions& options) {
  return std::make_unique<CorePoint>(point, options);
}

}  // namespace mulbench::modmul
