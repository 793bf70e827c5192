#include "engine/plugin/targets.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace mulbench::plugin {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Answering : public Target {
 public:
  Answering(std::string answer, bool usable) : answer_(std::move(answer)), usable_(usable) {}

  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {{.name = answer_, .found = usable_}};
  }
  std::unique_ptr<OpenPoint> open(const Point& /*point*/, const OpenOptions& /*options*/) override {
    throw Skip(answer_);
  }
  nlohmann::json eval(const Point& /*point*/, const nlohmann::json& /*input*/) override { return answer_; }

 private:
  std::string answer_;
  bool usable_;
};

class TwoTargets : public TabledStudy {
 public:
  TwoTargets()
      : TabledStudy([] { return StudyDescription{.id = "two"}; },
                    {{"cuda", "Absent", std::make_shared<Answering>("first", false), true},
                     {"chip", "Present", std::make_shared<Answering>("second", true)}}) {}
};

TEST(TabledStudy, PassesARequestToTheTargetThatItNames) {
  EXPECT_EQ(TwoTargets().eval({{"target", "cuda"}}, {}), "first");
  EXPECT_EQ(TwoTargets().eval({{"target", "chip"}}, {}), "second");
}

TEST(TabledStudy, RefusesATargetThatItLacks) {
  EXPECT_THAT([] { TwoTargets().open({{"target", "chop"}}, {}); },
              ThrowsMessage<std::invalid_argument>(AllOf(HasSubstr("chop"), HasSubstr("chip"))));
}

TEST(TabledStudy, DefaultsToTheFirstTargetThatCanRunAndSaysWhichAreTimed) {
  const StudyDescription study = TwoTargets().describe();
  EXPECT_THAT(study.axes.at(0).defaults, ElementsAre(Value("chip")));
  EXPECT_EQ(study.timed_when, (Condition{{"target", {"cuda"}}}));
  EXPECT_EQ(study.requirements.size(), 2);
}

}  // namespace
}  // namespace mulbench::plugin
