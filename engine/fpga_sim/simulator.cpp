#include "engine/fpga_sim/simulator.h"

#include <cmath>
#include <stdexcept>

#include <verilated.h>
#include <verilated_vcd_c.h>

namespace mulbench::fpga_sim {
namespace {

constexpr int kRandomBits = 2;
constexpr double kPicosecondsPerSecond = 1e12;

}  // namespace

// Verilator aborts the process if it cannot write a file, so it writes to memory.
class TextFile : public VerilatedVcdFile {
 public:
  bool open(const std::string& /*name*/) override { return true; }
  void close() override {}
  ssize_t write(const char* bytes, ssize_t count) override {
    text.append(bytes, count);
    return count;
  }

  std::string text;
};

struct Simulator::Recording {
  void dump_half_cycle() {
    dump.dump(static_cast<uint64_t>(std::llround(half_period * static_cast<double>(half_cycles++))));
  }

  TextFile file;
  VerilatedVcdC dump{&file};
  double half_period = 0;
  int64_t half_cycles = 0;
};

Simulator::Simulator() : context_(std::make_unique<VerilatedContext>()) {
  context_->threads(1);  // or it starts a thread for each core
  context_->randReset(kRandomBits);
  context_->randSeed(1);
  context_->traceEverOn(true);
}

Simulator::~Simulator() = default;

void Simulator::settle() {
  // Verilator keeps a pointer to the newest context, which may be gone.
  Verilated::threadContextp(context_.get());
  evaluate(false);
}

void Simulator::tick() {
  if (recording_) {
    recording_->dump_half_cycle();
  }
  evaluate(true);
  if (recording_) {
    recording_->dump_half_cycle();
  }
}

void Simulator::record(double clock_hertz) {
  Verilated::threadContextp(context_.get());
  recording_ = std::make_unique<Recording>();
  recording_->half_period = kPicosecondsPerSecond / clock_hertz / 2;
  trace_into(recording_->dump);
  recording_->dump.open("memory");
}

std::string Simulator::waveform() {
  if (!recording_) {
    throw std::logic_error("nothing was recorded");
  }
  settle();
  recording_->dump_half_cycle();
  recording_->dump.close();
  std::string text = std::move(recording_->file.text);
  stop_recording();
  return text;
}

void Simulator::stop_recording() {
  Verilated::threadContextp(context_.get());
  recording_.reset();
}

std::string Simulator::version() {
  const std::string version_and_date = VERILATOR_VERSION;
  return "Verilator " + version_and_date.substr(0, version_and_date.find(' '));
}

}  // namespace mulbench::fpga_sim
