#pragma once

#include <verilated_vcd_c.h>

#include "engine/fpga_sim/simulator.h"

namespace mulbench::fpga_sim {

// `Model` comes from mulbench_verilate(), and its clock is named clk_i.
template <typename Model>
class VerilatedSimulator final : public Simulator {
 public:
  VerilatedSimulator() : model_(&context()) {}
  ~VerilatedSimulator() override { stop_recording(); }

  Model& ports() { return model_; }

 private:
  void evaluate(bool clock) override {
    model_.clk_i = clock;
    model_.eval();
  }
  void trace_into(VerilatedVcdC& dump) override {
    constexpr int kAllLevels = 99;
    model_.trace(&dump, kAllLevels);
  }

  Model model_;
};

}  // namespace mulbench::fpga_sim
