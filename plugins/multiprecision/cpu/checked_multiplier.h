// A point's strategy on the host, with an oracle that shares no code with it.
#pragma once

#include "plugins/multiprecision/cpu/host_probe.h"

namespace mulbench::multiprecision {

class CheckedMultiplier {
 public:
  // Throws plugin::Skip if the strategy cannot do the point. With `crew_size` above 1, that many threads
  // share each product.
  CheckedMultiplier(Point point, const std::optional<UserCode>& code, size_t crew_size = 1);

  // Another of the same, for another thread.
  std::unique_ptr<Multiplier> make();
  // Both throw plugin::WrongResult or cpu::HostFault. The second's names the simplest operands that were
  // found to give it.
  Bytes evaluate(const Operands& operands);
  void check(const Operands& operands);

  [[nodiscard]] Multiplier& multiplier() const { return *multiplier_; }
  [[nodiscard]] plugin::Product& oracle() const { return *oracle_; }
  [[nodiscard]] Facts facts() const;
  void keep(const std::filesystem::path& directory);

 private:
  Bytes result_for(const Operands& operands);
  Status outcome_of(const Operands& operands);

  Point point_;
  Shape shape_;
  std::optional<HostProbe> probe_;
  std::optional<cpu::Team> crew_;
  std::unique_ptr<Multiplier> multiplier_;
  std::unique_ptr<plugin::Product> oracle_;
};

}  // namespace mulbench::multiprecision
