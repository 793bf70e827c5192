// The few cells that our flow must know in a Liberty library. It finds them by their functions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench::fpga_sim {

struct FullAdder {
  std::string cell;
  std::vector<std::string> inputs;
  std::string sum;
  std::string carry;
};

// Each is the smallest of its kind.
struct Library {
  std::string name;
  double nand2_area = 0;
  std::string inverter;
  std::optional<FullAdder> full_adder = std::nullopt;
};

// Throws std::runtime_error, with a message that reads on from the file's name.
Library parse_liberty(std::string_view text);

}  // namespace mulbench::fpga_sim
