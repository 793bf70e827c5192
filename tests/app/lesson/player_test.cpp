// The player, driven by keyboard and mouse.
#include <atomic>

#include <gmock/gmock.h>

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTest>
#include <QTextBrowser>
#include <QToolButton>

#include "app/ui/lesson/lesson_window.h"
#include "app/workers/worker_process.h"
#include "engine/json.h"
#include "tests/engine/lesson/toy_lesson.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Serves the toy study. It never answers for a = dead, and dies for a = bad.
class ToyWorker : public WorkerProcess {
 public:
  explicit ToyWorker(std::atomic<int>& hangs) : hangs_(hangs) {}

  void write_line(const std::string& line) override {
    input_ = Json::parse(line).at("input");
    hangs_ += operand() == "dead" ? 1 : 0;
  }

  std::optional<std::string> read_line(std::chrono::milliseconds patience) override {
    if (operand() == "bad") {
      throw WorkerLost("the worker crashed: <b>here</b>");
    }
    if (operand() == "dead") {
      std::this_thread::sleep_for(patience);
      return std::nullopt;
    }
    return to_line({{"output", lesson::test::ToyStudy().trace({}, input_)}});
  }

 private:
  [[nodiscard]] std::string operand() const {
    return input_.value("operands", Json::object()).value("a", "");
  }

  std::atomic<int>& hangs_;
  Json input_;
};

class LessonPlayer : public testing::Test {
 protected:
  void open(const std::string& study = "toy", const Point& point = {}) {
    const WorkerFactory toys = [this] { return std::make_unique<ToyWorker>(hangs_); };
    window_.emplace(study == "toy" ? toys : local_workers(MULBENCH_WORKER), apply_theme(ThemeChoice::Light));
    window_->open(study, point);
    EXPECT_TRUE(window_->loading());
    ASSERT_TRUE(QTest::qWaitForWindowActive(&*window_));
    settle();
  }

  void settle() {
    ASSERT_TRUE(QTest::qWaitFor([&] { return !window_->loading(); }, 60'000));
  }

  template <typename Type>
  Type& find(const QString& name = {}) {
    auto* found = window_->findChild<Type*>(name);
    if (found == nullptr) {
      throw std::runtime_error("the window has no " + name.toStdString());
    }
    return *found;
  }

  static void press(Qt::Key key) { QTest::keyClick(QApplication::focusWidget(), key); }

  void type(const QString& operand, const QString& text) {
    auto& field = find<QLineEdit>(operand);
    field.setFocus();
    field.selectAll();
    QTest::keyClicks(&field, text);
    press(Qt::Key_Return);
  }

  void choose(const QString& picker, int index) {
    find<QComboBox>(picker).setCurrentIndex(index);
    emit find<QComboBox>(picker).activated(index);
    settle();
  }

  std::string shown(const QString& label) {
    return find<QLabel>(label).isVisible() ? find<QLabel>(label).text().toStdString() : "";
  }
  std::string key() { return window_->shown()->frames.at(window_->frame()).key; }
  std::string result() { return window_->shown()->sides.back().trace().result.at("result"); }
  QImage picture() { return find<QWidget>("stage").grab().toImage(); }

  std::atomic<int> hangs_ = 0;
  std::optional<LessonWindow> window_;
};

TEST_F(LessonPlayer, SteppingBackRestoresEachPictureOfEveryKindOfView) {
  open();
  for (const int chapter : {0, 1}) {
    choose("chapter", chapter);
    std::vector<QImage> pictures{picture()};
    while (std::ssize(pictures) <= window_->shown()->last_frame()) {
      press(Qt::Key_Right);
      EXPECT_TRUE(picture() != pictures.back());
      pictures.push_back(picture());
    }
    ASSERT_EQ(pictures.size(), 10);
    for (; !pictures.empty(); pictures.pop_back()) {
      EXPECT_TRUE(picture() == pictures.back()) << pictures.size();
      press(Qt::Key_Left);
    }
  }
}

TEST_F(LessonPlayer, AClickerGivesTheWholeLessonOnTheFullScreen) {
  open();
  press(Qt::Key_F5);
  EXPECT_TRUE(window_->isFullScreen());
  EXPECT_FALSE(find<QSlider>("scrubber").isVisible());
  std::vector<std::string> seen;
  for (const Qt::Key click : {Qt::Key_PageDown, Qt::Key_Down, Qt::Key_PageDown, Qt::Key_PageUp, Qt::Key_Up}) {
    press(click);
    settle();
    seen.push_back(window_->shown()->chapter.name + ": " + key());
  }
  EXPECT_THAT(seen, ElementsAre("adding: Half way", "adding: The product", "circuit: Reset",
                                "adding: The product", "adding: Half way"));
  press(Qt::Key_Escape);
  EXPECT_FALSE(window_->isFullScreen());
  EXPECT_TRUE(find<QSlider>("scrubber").isVisible());
}

TEST_F(LessonPlayer, PlaysToTheEndAndScrubs) {
  open();
  EXPECT_EQ(find<QComboBox>("speed").currentText().toStdString(), "At reading speed");
  for (int times = 0; times < 6; ++times) {
    press(Qt::Key_Plus);
  }
  EXPECT_EQ(find<QComboBox>("speed").currentText().toStdString(), "60 steps a second");
  press(Qt::Key_Space);
  EXPECT_TRUE(QTest::qWaitFor([&] { return key() == "The product"; }, 60'000));
  auto& scrubber = find<QSlider>("scrubber");
  QTest::mouseClick(&scrubber, Qt::LeftButton, {}, {scrubber.width() / 3, 10});
  EXPECT_EQ(window_->frame(), 3);
  QTest::mouseClick(&find<QToolButton>("forward"), Qt::LeftButton);
  EXPECT_EQ(window_->frame(), 4);
  press(Qt::Key_Home);
  EXPECT_EQ(window_->frame(), 0);
}

TEST_F(LessonPlayer, RefusesABadOperandAtItsFieldAndKeepsItsPlace) {
  open();
  press(Qt::Key_PageDown);
  type("b", "100");
  settle();
  EXPECT_EQ(shown("b_refusal"), "b is more than a byte");
  EXPECT_EQ(shown("a_refusal") + shown("error"), "");
  EXPECT_EQ(find<QLineEdit>("b").text().toStdString(), "100");
  type("b", " 2 ");
  settle();
  EXPECT_EQ(shown("b_refusal"), "");
  EXPECT_EQ(result(), "16e");
  EXPECT_EQ(key(), "Half way");
  find<QToolButton>("examples").click();
  settle();
  EXPECT_EQ(result(), "4833");
}

TEST_F(LessonPlayer, SidesAndSettingsCanBeChosen) {
  open();
  EXPECT_EQ(window_->shown()->sides.back().trace().views[2].columns, 8);  // the other side's longest bar
  choose("bits", 0);
  EXPECT_EQ(find<QLineEdit>("b").text().toStdString(), "5");
  EXPECT_EQ(result(), "393");
  choose("side1", 1);
  choose("side2", 2);
  EXPECT_THAT(window_->shown()->selection.sides, ElementsAre("skip-zeros"));
}

TEST_F(LessonPlayer, OutlivesAWorkerThatHangsOrDies) {
  open();
  type("a", "dead");
  ASSERT_TRUE(QTest::qWaitFor([&] { return hangs_ == 1; }, 60'000));
  press(Qt::Key_Right);
  EXPECT_EQ(window_->frame(), 1);
  type("a", "bad");
  settle();
  EXPECT_EQ(shown("error"), "the worker crashed: <b>here</b>");
  type("a", "2");
  settle();
  EXPECT_EQ(shown("error"), "");
  EXPECT_EQ(result(), "ca");
  type("a", "dead");
  ASSERT_TRUE(QTest::qWaitFor([&] { return hangs_ == 2; }, 60'000));
  window_.reset();  // must not wait for the time limit
}

TEST_F(LessonPlayer, SavesTheChapterAsSlidesAndFollowsTheTheme) {
  const test::TemporaryDirectory folder;
  open();
  window_->set_theme(dark_theme());
  EXPECT_TRUE(picture().pixelColor(1, 1) == dark_theme().window);
  find<QAction>("slides").trigger();
  emit find<QFileDialog>().fileSelected(QString::fromStdString((folder.path() / "toy.pdf").string()));
  EXPECT_THAT(test::read_file(folder / "toy.pdf"), HasSubstr("/Count 4"));
  emit find<QFileDialog>().fileSelected(QString::fromStdString((folder.path() / "toy.pdf/x.pdf").string()));
  EXPECT_THAT(shown("error"), HasSubstr("toy.pdf/x.pdf"));
}

TEST_F(LessonPlayer, OffersASettingOnlyWhileASideUsesIt) {
  open("modmul", {{"strategy", "tuned"}});
  EXPECT_TRUE(find<QComboBox>("modulus").isEnabled());
  EXPECT_FALSE(find<QComboBox>("word_bits").isEnabled());
  choose("side2", find<QComboBox>("side2").findText("montgomery"));
  EXPECT_TRUE(find<QComboBox>("word_bits").isEnabled());
}

TEST_F(LessonPlayer, NumbersFollowTheBaseAndTheChoiceOpensAgain) {
  const auto last_caption = [&] { return window_->shown()->sides.front().trace().steps.back().caption; };
  open("modexp");
  EXPECT_THAT(last_caption(), HasSubstr("4^13 mod 497 is 445"));
  choose("chapter", 1);
  choose("number_base", 0);
  type("base", "4");
  type("exponent", "13");
  type("modulus", "497");
  settle();
  EXPECT_THAT(last_caption(), HasSubstr("A^13 mod N is 445."));
  choose("number_base", 1);
  EXPECT_EQ(find<QLineEdit>("modulus").text().toStdString(), "1f1");
  EXPECT_THAT(last_caption(), HasSubstr("A^13 mod N is 0x1bd."));

  const test::TemporaryDirectory folder;
  for (const char* action : {"save_choice", "open_choice"}) {
    choose("chapter", action[0] == 's' ? 1 : 2);
    type("exponent", "d");
    settle();
    find<QAction>(action).trigger();
    emit window_->findChildren<QFileDialog*>().back()->fileSelected(
        QString::fromStdString((folder.path() / "mine.toml").string()));
    settle();
    window_->findChildren<QFileDialog*>().back()->reject();
    window_->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&*window_));
  }
  EXPECT_EQ(window_->shown()->chapter.name, "bits");
  EXPECT_THAT(last_caption(), HasSubstr("A^13 mod N"));
}

TEST_F(LessonPlayer, PlayingWaitsAtAQuestionAndTheGlossaryIsOneKeyAway) {
  open("rainbow");
  find<QComboBox>("speed").setCurrentText("200 steps a second");
  press(Qt::Key_Space);
  const auto question = [&] { return window_->shown()->frames.at(window_->frame()).question; };
  ASSERT_TRUE(QTest::qWaitFor([&] { return !question().heading.empty(); }, 60'000));
  QTest::qWait(100);
  EXPECT_EQ(question().text, "");
  press(Qt::Key_PageDown);
  EXPECT_THAT(question().text, HasSubstr("no unknown is squared"));
  press(Qt::Key_G);
  EXPECT_THAT(find<QTextBrowser>("glossary_window").toPlainText().toStdString(),
              HasSubstr("Its addition is XOR"));
  find<QTextBrowser>("glossary_window").close();
  window_->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&*window_));
  press(Qt::Key_F1);
  EXPECT_TRUE(find<QTextBrowser>("manual_window").isVisible());
}

TEST_F(LessonPlayer, ExplainsAChartPointThroughARealWorker) {
  open("multiprecision",
       {{"operation", "multiply"}, {"strategy", "karatsuba"}, {"bits", 320}, {"levels", 1}});
  ASSERT_NE(window_->shown(), nullptr) << shown("error");
  EXPECT_EQ(window_->shown()->chapter.name, "multiply");
  EXPECT_THAT(window_->shown()->selection.sides, ElementsAre("schoolbook", "karatsuba"));
  EXPECT_EQ(shown("note"), "The lesson shows bits=64 in place of 320.");

  window_->open("faulty");
  settle();
  EXPECT_THAT(shown("error"), HasSubstr("there is no lesson for faulty"));
  press(Qt::Key_Space);
  press(Qt::Key_Down);
  EXPECT_EQ(window_->shown(), nullptr);
}

}  // namespace
}  // namespace mulbench::ui
