// Clocks a Verilator model, and records its signals. VerilatedSimulator joins it to a model.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

class VerilatedContext;
class VerilatedVcdC;

namespace mulbench::fpga_sim {

// Registers start with arbitrary bits, the same in every run, so a design that lacks a reset shows it.
class Simulator {
 public:
  Simulator();
  virtual ~Simulator();
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  // Lowers the clock, and lets the outputs follow the inputs.
  void settle();
  // The rising edge, after settle().
  void tick();

  // These two are virtual, since a model that is built on demand brings its own Verilator runtime.
  // Records from here on. It may be called once.
  virtual void record(double clock_hertz);
  // Ends the recording, and gives it as a Value Change Dump.
  virtual std::string waveform();

  static std::string version();

 protected:
  VerilatedContext& context() { return *context_; }
  // A recording points into the model, so this must come before the model's end.
  void stop_recording();

 private:
  struct Recording;

  virtual void evaluate(bool clock) = 0;
  virtual void trace_into(VerilatedVcdC& dump) = 0;

  std::unique_ptr<VerilatedContext> context_;
  std::unique_ptr<Recording> recording_;
};

}  // namespace mulbench::fpga_sim
