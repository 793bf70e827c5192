// What a point reports besides its counts: its leaks, what was never exercised, and its profile.
#pragma once

#include "engine/avr/code_map.h"
#include "engine/avr/coverage.h"
#include "engine/avr/leak_tracker.h"
#include "engine/plugin/study.h"

namespace mulbench::avr {

// `secrets` names what is tracked, as in "an operand".
Metric secret_branches_metric(const std::string& secrets);
Metric secret_addresses_metric(const std::string& secrets);

class Findings {
 public:
  // A profile is made only if there is a folder to keep it in.
  explicit Findings(std::filesystem::path keep_directory) : keep_directory_(std::move(keep_directory)) {}

  // For the calls of the next measured input. The profile is that of the input with the most cycles.
  CycleCounts* counts_for_next_input();

  // Call after the last input. Returns the leaks' readings, if they were tracked, and writes the profile.
  std::vector<Reading> conclude(const CodeMap& map, std::span<const uint8_t> flash,
                                const LeakTracker* tracker);
  void add_unexercised(const CodeMap& map, std::span<const uint8_t> flash, const Coverage& coverage);

  plugin::Remarks remarks;

 private:
  void settle();
  void keep_profile(const CodeMap& map, std::span<const uint8_t> flash, std::span<const Leak> leaks) const;
  void list(const char* key, const char* noun, const std::vector<std::string>& items);

  std::filesystem::path keep_directory_;
  CycleCounts latest_;
  CycleCounts slowest_;
};

}  // namespace mulbench::avr
