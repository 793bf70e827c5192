// Rainbow signatures on an 8-bit XMEGA, after Hong, Cho, Kim and Seo (2019).
#pragma once

#include "engine/plugin/targets.h"
#include "plugins/rainbow/inputs.h"

namespace mulbench::rainbow {

class RainbowStudy : public plugin::TabledStudy {
 public:
  RainbowStudy();
};

// Reads a line, and checks what the target's machine makes of it.
class MachineTarget : public plugin::Target {
 public:
  nlohmann::json eval(const Point& point, const nlohmann::json& input) final;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) final;

 protected:
  virtual std::unique_ptr<Machine> make_machine(const Point& point, const Pieces& pieces) = 0;

 private:
  // eval() gets many lines with one key, and loading a key takes longer than using it.
  struct Loaded {
    Point point;
    Bytes key;                      // the seed to sign, the public key to verify
    std::unique_ptr<KeyPair> keys;  // to sign
    std::unique_ptr<Machine> machine;
  };

  void load(const Point& point, const Bytes& key);
  Job run_checked(const Point& point, const nlohmann::json& input);
  [[nodiscard]] nlohmann::json output_of(const Job& done) const;

  Loaded loaded_;
};

std::unique_ptr<plugin::Target> avr_target();
std::unique_ptr<plugin::Target> cpu_target();

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::rainbow
