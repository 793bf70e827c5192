// A database that is read-only or damaged.
#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

#include "tests/app/safety/fixture.h"

namespace mulbench::test {
namespace {

constexpr size_t kPage = 4096;

class ReadOnly : public Safety {
 protected:
  ReadOnly() { mulbench("run faulty strategy=right --db kept/a#b?%"); }
  ~ReadOnly() override { fs::permissions(home_ / "kept", fs::perms::owner_all); }

  // Root too is held to permissions.
  Outcome as_user(const std::string& arguments) {
    return mulbench(arguments + " --db kept/a#b?%", {.prepare = [] {
#ifdef __linux__
                      prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);
#endif
                    }});
  }

  const fs::path file_ = home_ / "kept/a#b?%";
};

TEST_F(ReadOnly, ADatabaseInSuchAFolderIsRead) {
  fs::permissions(home_ / "kept", fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_THAT(as_user("show 1").out, HasSubstr("right"));
  EXPECT_THAT(as_user("run faulty").err, HasSubstr("read-only"));
}

TEST_F(ReadOnly, ReadingLeavesNothingThatBlocksWritingLater) {
  fs::permissions(file_, fs::perms::owner_read);
  EXPECT_EQ(as_user("show 1").status, 0);
  EXPECT_EQ(std::distance(fs::directory_iterator(home_ / "kept"), {}), 1);
  fs::permissions(file_, fs::perms::owner_write, fs::perm_options::add);
  EXPECT_EQ(as_user("run faulty strategy=right").status, 0);
}

TEST_F(ReadOnly, FilesThatAnEarlierReleaseLeftDoNotBlockWriting) {
  fs::permissions(home_.write("kept/a#b?%-wal", ""), fs::perms::owner_read);
  fs::permissions(home_.write("kept/a#b?%-shm", std::string(8 * kPage, '\0')), fs::perms::owner_read);
  EXPECT_EQ(as_user("run faulty strategy=right").status, 0);
}

TEST_F(ReadOnly, ALogThatWasCopiedWithItIsRead) {
  {
    Process other(home_, "run faulty strategy=hang --db kept/a#b?%");
    ASSERT_TRUE(other.await_message("hanging"));
  }
  fs::remove(file_.string() + "-shm");
  fs::permissions(home_ / "kept", fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_THAT(as_user("runs").out, HasSubstr("strategy=hang"));
}

TEST_F(Safety, AnyZeroedPageIsFoundAndNothingIsWrittenOrMadeUp) {
  for (const char* bits : {"32", "64..192:32"}) {
    mulbench(std::string("run multiprecision strategy=comba,schoolbook --db good bits=") + bits);
  }
  const std::string good = read_file(home_ / "good");
  const std::string rows =
      mulbench("show 1 --format csv --db good").out + mulbench("show 2 --format csv --db good").out;
  size_t salvaged = 0;
  for (size_t page = 1; page < good.size() / kPage; ++page) {
    SCOPED_TRACE(page);
    const std::string bad = std::string(good).replace(page * kPage, kPage, kPage, '\0');
    home_.write("bad", bad);
    EXPECT_THAT(mulbench("run faulty strategy=right --db bad").err, HasSubstr("mulbench salvage"));
    fs::remove(home_ / "saved");
    if (mulbench("salvage -o saved --db bad").status == 0) {
      ++salvaged;
      std::istringstream lines(mulbench("show last --format csv --db saved").out);
      for (std::string line; std::getline(lines, line);) {
        EXPECT_NE(rows.find(line.substr(1)), std::string::npos) << line;  // after the run's id
      }
    }
    ASSERT_TRUE(read_file(home_ / "bad") == bad);
  }
  EXPECT_EQ(salvaged, good.size() / kPage - 2);  // all but the page that leads to every run
  const Outcome doctor = mulbench("doctor --format csv --db bad");
  EXPECT_EQ(doctor.status, 1);
  EXPECT_THAT(doctor.out, HasSubstr("database,broken"));
}

TEST_F(Safety, ASalvagedRunIsResumedToWhatItWas) {
  const std::string rows = mulbench("run multiprecision strategy=comba,schoolbook --format csv --db bad").out;
  std::string bytes = read_file(home_ / "bad");
  home_.write("bad", bytes.replace(bytes.rfind("other_cycles") / kPage * kPage, kPage, kPage, '\0'));
  EXPECT_THAT(mulbench("salvage -o saved --db bad").err, HasSubstr(" pending."));
  EXPECT_EQ(mulbench("resume 1 --format csv --db saved").out, rows);
  EXPECT_THAT(mulbench("salvage -o private-work/mine.S --db bad").err, HasSubstr("exists"));
}

}  // namespace
}  // namespace mulbench::test
