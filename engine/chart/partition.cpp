#include "engine/chart/partition.h"

#include <unordered_map>

namespace mulbench {

template <typename Key>
void Partition::split(size_t key_count, Key key) {
  constexpr size_t kLargestTable = 1 << 20;
  const bool fits = count_ * key_count <= kLargestTable;
  std::vector<uint32_t> table(fits ? count_ * key_count : 0);
  std::unordered_map<size_t, uint32_t> sparse;
  count_ = 0;
  for (size_t entry = 0; entry < classes_.size(); ++entry) {
    const size_t pair = classes_[entry] * key_count + key(found_.entries[entry]);
    uint32_t& number = fits ? table[pair] : sparse[pair];
    if (number == 0) {
      number = ++count_;
    }
    classes_[entry] = number - 1;
  }
}

void Partition::split_by_axis(size_t axis) {
  const AxisColumn& column = found_.index.columns()[axis];
  if (!column.values.empty()) {
    split(column.values.size() + 1, [&](const ChartEntry& entry) { return column.codes[entry.row]; });
  }
}

void Partition::split_by_source() {
  constexpr size_t kKinds = static_cast<size_t>(SeriesKind::Peer) + 1;
  constexpr size_t kOrigins = static_cast<size_t>(Origin::Imported) + 1;
  split(found_.tables.size() * kKinds * kOrigins, [](const ChartEntry& entry) {
    return (entry.table * kKinds + static_cast<size_t>(entry.kind)) * kOrigins +
           static_cast<size_t>(entry.origin);
  });
}

std::vector<std::vector<uint32_t>> Partition::members() const {
  std::vector<std::vector<uint32_t>> all(classes_.empty() ? 0 : count_);
  for (uint32_t entry = 0; entry < classes_.size(); ++entry) {
    all[classes_[entry]].push_back(entry);
  }
  return all;
}

}  // namespace mulbench
