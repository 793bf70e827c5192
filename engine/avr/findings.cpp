#include "engine/avr/findings.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "engine/files.h"

namespace mulbench::avr {
namespace {

// The evidence is stored with every point. The profile has them all.
constexpr size_t kMostListed = 64;

int64_t total_of(const CycleCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), int64_t{0},
                         [](int64_t sum, const CycleCount& count) { return sum + count.cycles; });
}

// `rows` are in the order of their addresses.
ProfileRow& row_at(std::vector<ProfileRow>& rows, uint32_t address) {
  return *std::ranges::lower_bound(rows, address, {}, &ProfileRow::address);
}

std::string name_of(const ProfileRow& row) {
  return fmt::format("'{}' at {}", row.instruction, row.place());
}

}  // namespace

Metric secret_branches_metric(const std::string& secrets) {
  return {kSecretBranches, "Secret branches", "instructions",
          "On AVR, the branches, skips and indirect jumps that depended on " + secrets};
}

Metric secret_addresses_metric(const std::string& secrets) {
  return {kSecretAddresses, "Secret addresses", "instructions",
          "On AVR, the loads, stores and flash reads whose address depended on " + secrets};
}

void Findings::settle() {
  if (total_of(latest_) > total_of(slowest_)) {
    slowest_ = latest_;
  }
  latest_.clear();
}

CycleCounts* Findings::counts_for_next_input() {
  settle();
  return keep_directory_.empty() ? nullptr : &latest_;
}

void Findings::list(const char* key, const char* noun, const std::vector<std::string>& items) {
  if (items.empty()) {
    return;
  }
  const auto rest_after = [&](size_t listed) {
    return items.size() > listed ? fmt::format(", and {} more", items.size() - listed) : "";
  };
  remarks.add(fmt::format("{}: {}{}", noun, items.front(), rest_after(1)));
  remarks.evidence[key] =
      fmt::format("{}{}", fmt::join(std::span(items).first(std::min(items.size(), kMostListed)), "; "),
                  rest_after(kMostListed));
}

std::vector<Reading> Findings::conclude(const CodeMap& map, std::span<const uint8_t> flash,
                                        const LeakTracker* tracker) {
  settle();
  const std::vector<Leak> leaks = tracker == nullptr ? std::vector<Leak>() : tracker->leaks();
  if (!keep_directory_.empty()) {
    keep_profile(map, flash, leaks);
  }
  if (tracker == nullptr) {
    return {};
  }
  std::vector<uint32_t> addresses(leaks.size());
  std::ranges::transform(leaks, addresses.begin(), &Leak::address);
  std::vector<ProfileRow> rows = map.rows_at(flash, addresses);
  std::vector<std::string> branches;
  std::vector<std::string> accesses;
  for (const Leak& leak : leaks) {
    (leak.is_branch ? branches : accesses).push_back(name_of(row_at(rows, leak.address)));
  }
  list(kSecretBranches, "secret branch", branches);
  list(kSecretAddresses, "secret address", accesses);
  return {{kSecretBranches, static_cast<double>(branches.size()), Origin::Simulated},
          {kSecretAddresses, static_cast<double>(accesses.size()), Origin::Simulated}};
}

void Findings::add_unexercised(const CodeMap& map, std::span<const uint8_t> flash, const Coverage& coverage) {
  const std::vector<std::pair<uint32_t, Event>> sites = coverage.one_sided(Event::InClear, Event::InSet);
  std::vector<uint32_t> addresses(sites.size());
  std::ranges::transform(sites, addresses.begin(), [](const auto& site) { return site.first; });
  std::vector<ProfileRow> rows = map.rows_at(flash, addresses);
  std::vector<std::string> items;
  for (const auto& [address, missing] : sites) {
    const bool branches = is_conditional(decode(flash[address] | flash[address + 1] << 8U, 0).value().op);
    const char* taken = missing == Event::InSet ? "taking" : "not taking";
    const char* carried = missing == Event::InSet ? "a carry into" : "no carry into";
    items.push_back(fmt::format("{} {}", branches ? taken : carried, name_of(row_at(rows, address))));
  }
  list("never_exercised", "never exercised", items);
}

void Findings::keep_profile(const CodeMap& map, std::span<const uint8_t> flash,
                            std::span<const Leak> leaks) const {
  std::set<uint32_t> addresses;
  for (uint32_t word = 0; word < slowest_.size(); ++word) {
    if (slowest_[word].runs > 0) {
      addresses.insert(2 * word);
    }
  }
  // A leak may lie on a way that the slowest input did not take.
  std::ranges::transform(leaks, std::inserter(addresses, addresses.end()), &Leak::address);
  std::vector<ProfileRow> rows = map.rows_at(flash, std::vector(addresses.begin(), addresses.end()));
  for (ProfileRow& row : rows) {
    row.runs = slowest_.at(row.address / 2).runs;
    row.cycles = slowest_.at(row.address / 2).cycles;
  }
  for (const Leak& leak : leaks) {
    row_at(rows, leak.address).leak = leak.is_branch ? "branch" : "address";
  }
  make_folder(keep_directory_);
  write_file(keep_directory_ / kProfileFile, to_profile_json(rows));
  write_file(keep_directory_ / kCallgrindFile, to_callgrind(rows));
}

}  // namespace mulbench::avr
