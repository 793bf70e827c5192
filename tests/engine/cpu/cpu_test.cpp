#include <cstdlib>
#include <set>

#include <gtest/gtest.h>

#include "engine/cpu/features.h"
#include "engine/cpu/team.h"

namespace mulbench::cpu {
namespace {

TEST(ShareOf, DealsWholeGroupsEvenly) {
  EXPECT_EQ(share_of(0, 3, 15, 4), (Share{0, 8}));
  EXPECT_EQ(share_of(1, 3, 15, 4), (Share{8, 12}));
  EXPECT_EQ(share_of(2, 3, 15, 4), (Share{12, 15}));
  EXPECT_EQ(share_of(2, 3, 5, 4).size(), 0U);
}

TEST(Team, DoesEachItemOnceWhateverTheCount) {
  for (const size_t size : {1, 2, 3, 7}) {
    Team team(size);
    for (const size_t group : {1, 4}) {
      for (const size_t count : {0, 1, 5, 29}) {
        std::vector<int> visits(count);
        team.run(count, group, [&](Share share) {
          EXPECT_GT(share.size(), 0U);
          for (size_t i = share.begin; i < share.end; ++i) {
            ++visits.at(i);
          }
        });
        EXPECT_EQ(visits, std::vector<int>(count, 1));
      }
    }
  }
}

TEST(Team, RunsItsMembersAtOnceAndKeepsThem) {
  Team team(3);
  std::vector<int> jobs_seen(3);
  for (int job = 0; job < 2; ++job) {
    Crew::Barrier together;
    team.run(3, 1, [&](Share share) {
      thread_local std::multiset<const Team*> jobs;
      jobs.insert(&team);
      jobs_seen[share.begin] = static_cast<int>(jobs.count(&team));
      Crew(share.begin, 3, together).meet();
    });
  }
  EXPECT_EQ(jobs_seen[1], 2);
  EXPECT_EQ(jobs_seen[2], 2);
}

// Only the order of clock readings matters here, and not how long anything takes.
TEST(Team, TimeCoversEveryMembersWork) {
  using Clock = std::chrono::steady_clock;
  Team team(3);
  std::vector<Clock::time_point> readings(3);
  const Clock::time_point before = Clock::now();
  const double seconds = team.run(3, 1, [&](Share share) { readings[share.begin] = Clock::now(); });
  EXPECT_LE(seconds, std::chrono::duration<double>(Clock::now() - before).count());
  const std::set<Clock::time_point> sorted(readings.begin(), readings.end());
  EXPECT_GE(seconds, std::chrono::duration<double>(*sorted.rbegin() - *sorted.begin()).count());
}

TEST(Team, PassesOnAnExceptionAndCarriesOn) {
  Team team(2);
  const auto refuse_second = [](Share share) {
    if (share.begin == 1) {
      throw std::domain_error("refused");
    }
  };
  EXPECT_THROW(team.run(2, 1, refuse_second), std::domain_error);
  EXPECT_NO_THROW(team.run(1, 1, refuse_second));
}

TEST(Team, RefusesZeroSizes) {
  EXPECT_THROW(Team(0), std::invalid_argument);
  EXPECT_THROW(Team(1).run(1, 0, [](Share) {}), std::invalid_argument);
}

TEST(Features, TheEnvironmentCanForceTheFallbacks) {
  setenv("MULBENCH_PORTABLE", "1", 1);
  EXPECT_EQ(usable_features(), Features{});
  setenv("MULBENCH_PORTABLE", "0", 1);
  EXPECT_EQ(usable_features(), detected_features());
}

}  // namespace
}  // namespace mulbench::cpu
