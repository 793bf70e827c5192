#include "plugins/modmul/lesson/probe.h"

#include <sstream>
#include <utility>

#include "engine/hex.h"

namespace mulbench::modmul {
namespace {

std::string hex_of_binary(std::string_view bits) {
  std::vector<uint8_t> bytes((bits.size() + 7) / 8);
  for (size_t bit = 0; bit < bits.size(); ++bit) {
    bytes[bit / 8] |= (bits[bits.size() - 1 - bit] == '1' ? 1U : 0U) << bit % 8;
  }
  return hex_of_integer(bytes);
}

// The code that stands for each signal in a Value Change Dump, from its declarations.
std::vector<std::string> codes_of(const std::string& declarations, const std::string& top,
                                  const std::vector<std::string>& signals) {
  Facts codes;
  std::vector<std::string> scopes{""};
  std::istringstream words(declarations);
  for (std::string word, skipped, code, name; words >> word;) {
    if (word == "$scope" && words >> skipped >> name) {
      scopes.push_back(scopes.back() + name + ".");
    } else if (word == "$upscope") {
      scopes.pop_back();
    } else if (word == "$var" && words >> skipped >> skipped >> code >> name) {
      codes[scopes.back() + name] = code;
    }
  }
  std::vector<std::string> wanted;
  for (const std::string& signal : signals) {
    const auto found = codes.find("TOP." + top + "." + signal);
    if (found == codes.end()) {
      throw std::logic_error("the core " + top + " has no signal " + signal);
    }
    wanted.push_back(found->second);
  }
  return wanted;
}

// The signals at each time in the dump.
std::vector<Facts> samples_of(std::string_view dump, const std::string& top,
                              const std::vector<std::string>& signals) {
  size_t start = dump.find("$enddefinitions");
  const std::vector<std::string> codes = codes_of(std::string(dump.substr(0, start)), top, signals);
  std::vector<Facts> samples;
  for (size_t end = 0; (end = dump.find('\n', start)) != std::string_view::npos; start = end + 1) {
    const std::string_view line = dump.substr(start, end - start);
    if (line.starts_with('#')) {
      samples.push_back(samples.empty() ? Facts{} : samples.back());
    } else if (!samples.empty() && !line.empty()) {
      // A bus is "bBITS CODE", and a wire is its bit and its code.
      const bool is_bus = line.front() == 'b';
      const size_t code = is_bus ? line.rfind(' ') + 1 : 1;
      for (size_t signal = 0; signal < signals.size(); ++signal) {
        if (line.substr(code) == codes[signal]) {
          samples.back()[signals[signal]] =
              hex_of_binary(is_bus ? line.substr(1, code - 2) : line.substr(0, 1));
        }
      }
    }
  }
  return samples;
}

}  // namespace

Probe::Probe(const Point& point)
    : variant_(point),
      core_(variant_.make_core()),
      driver_(*core_, [this](const Inputs& inputs, const Outputs& outputs) {
        cycles_.push_back({inputs.operand_valid && outputs.operand_ready, outputs,
                           strategy().states.at(outputs.activity.state)});
      }) {}

std::vector<Cycle> Probe::watch(const std::vector<std::string>& signals, const std::function<void()>& work) {
  constexpr double kAnyClock = 1e6;
  cycles_.clear();
  if (!signals.empty()) {
    core_->simulator().record(kAnyClock);
  }
  work();
  if (!signals.empty()) {
    // The dump has a time before each edge and one after it.
    std::vector<Facts> samples = samples_of(core_->simulator().waveform(), strategy().top, signals);
    for (size_t cycle = 0; cycle < cycles_.size(); ++cycle) {
      cycles_[cycle].during = std::move(samples.at(2 * cycle));
      cycles_[cycle].after = std::move(samples.at(2 * cycle + 1));
    }
  }
  return std::exchange(cycles_, {});
}

std::string ends_of(const std::string& digits, size_t each) {
  return digits.size() <= 2 * each + 1 ? digits
                                       : digits.substr(0, each) + "…" + digits.substr(digits.size() - each);
}

}  // namespace mulbench::modmul
