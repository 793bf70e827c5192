#pragma once

#include "engine/chart/chart_entries.h"

namespace mulbench {

// Sorts entries into ever finer classes, which are numbered in the order of their first entries.
class Partition {
 public:
  explicit Partition(const ChartEntries& found) : found_(found), classes_(found.entries.size()) {}

  void split_by_axis(size_t axis);
  // By kind, origin and table.
  void split_by_source();
  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] uint32_t class_of(size_t entry) const { return classes_[entry]; }
  // The entries of each class.
  [[nodiscard]] std::vector<std::vector<uint32_t>> members() const;

 private:
  template <typename Key>
  void split(size_t key_count, Key key);

  const ChartEntries& found_;
  std::vector<uint32_t> classes_;
  size_t count_ = 1;
};

}  // namespace mulbench
