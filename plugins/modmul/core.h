// A simulated multiplier core, at its ports. They are described in rtl/modmul_pkg.sv.
#pragma once

#include "engine/fpga_sim/simulator.h"
#include "plugins/modmul/integer.h"

// Verilated cores include this header, and are built without the rest of the engine's.
namespace mulbench::fpga_sim {
struct Design;
}

namespace mulbench::modmul {

struct Inputs {
  bool reset = false;
  bool modulus_valid = false;
  bool operand_valid = false;
  bool result_ready = true;
  Integer modulus = {};
  Operands operands = {};
};

// status_t.
struct Activity {
  int state = 0;  // an index into Strategy::states
  bool multiplying = false;
  bool iterating = false;
  bool multiplier = false;
  bool adder = false;
  bool side_adder = false;
  bool corrector = false;
};

struct Outputs {
  bool modulus_ready = false;
  bool operand_ready = false;
  bool result_valid = false;
  Integer result = {};
  Activity activity = {};
};

class Core {
 public:
  virtual ~Core() = default;
  // One clock cycle. The outputs are those that its closing edge sees.
  virtual Outputs cycle(const Inputs& inputs) = 0;
  virtual fpga_sim::Simulator& simulator() = 0;
  // Without status_o, every Activity is empty.
  [[nodiscard]] virtual bool has_status() const = 0;
};

inline constexpr int kWordStep = 8;
inline constexpr int kMaxWordBits = 64;

std::unique_ptr<Core> choe_shin_core();
std::unique_ptr<Core> tuned_core();
std::unique_ptr<Core> interleaved_core();
// `word_bits` is a multiple of kWordStep up to kMaxWordBits.
std::unique_ptr<Core> montgomery_core(int word_bits);

// A user's core, or one of ours with other parameters, built by this machine's Verilator and kept in the
// cache. Throws plugin::Skip without the tools, and BuildFailure for a design that Verilator refuses or that
// has the wrong ports.
std::unique_ptr<Core> build_core(const fpga_sim::Design& design);

// "Verilator 5.006". Throws plugin::Skip if there is none.
std::string installed_verilator();

// The text of one of this study's files, or of the simulator's, by its path in the project.
std::string embedded_file(const std::string& path);

}  // namespace mulbench::modmul
