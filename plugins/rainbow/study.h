// Rainbow signatures on an 8-bit XMEGA, after Hong, Cho, Kim and Seo (2019).
#pragma once

#include "engine/plugin/study.h"
#include "plugins/rainbow/workload.h"

namespace mulbench::rainbow {

class RainbowStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override;
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) override;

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

}  // namespace mulbench::rainbow
