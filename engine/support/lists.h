// Short lists whose order matters.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace mulbench {

// The size of the list if it lacks the item.
template <typename Items, typename Item>
size_t index_of(const Items& items, const Item& item) {
  return std::ranges::find(items, item) - items.begin();
}

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (index_of(items, item) == items.size()) {
    items.push_back(item);
  }
}

// For items that are costly to move and mostly in order already.
template <typename Items, typename Key>
void sort_if_needed(Items& items, const Key& key) {
  if (!std::ranges::is_sorted(items, {}, key)) {
    std::ranges::stable_sort(items, {}, key);
  }
}

inline std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

}  // namespace mulbench
