// The user's own code and numbers in the sweep editor.
#include "app/ui/sweep/study_panel.h"

#include <gmock/gmock.h>

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QToolButton>

#include "app/workers/worker_process.h"
#include "engine/errors.h"
#include "tests/app/own_code/library.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Panel : public testing::Test {
 protected:
  Panel() {
    StudyDescription primes{.id = "primes", .title = "Primes", .size_axis = "modulus"};
    primes.axes = {{.name = "strategy", .choices = {{"only"}}, .defaults = {"only"}},
                   {.name = "modulus", .choices = {{"small"}}, .defaults = {"small"}, .hex_bits = {16}}};
    catalog_.studies.insert(catalog_.studies.begin(), primes);
    panel_ = std::make_unique<StudyPanel>(catalog_);
    panel_->set_workers(workers_);
    panel_->show();
  }

  QString write(const std::string& name, const std::string& text) {
    return folder_.write(name, text).string().c_str();
  }

  template <typename Type>
  Type& find(const QString& name) {
    auto* found = panel_->findChild<Type*>(name);
    return found != nullptr ? *found : throw std::runtime_error("the panel has no " + name.toStdString());
  }

  void type(const QString& field, const QString& text) {
    find<QLineEdit>(field).selectAll();
    QTest::keyClicks(&find<QLineEdit>(field), text);
    QTest::keyClick(&find<QLineEdit>(field), Qt::Key_Return);
  }

  std::vector<Value> values(const std::string& axis) { return panel_->sweep().value().axes.at(axis); }

  const std::string example_ = test::read_file(MULBENCH_SOURCE "/examples/kernels/square.S");
  test::TemporaryDirectory folder_;
  WorkerFactory workers_ = local_workers(MULBENCH_WORKER);
  Catalog catalog_ = load_catalog(workers_, "multiprecision");
  std::unique_ptr<StudyPanel> panel_;
};

TEST_F(Panel, AFileBecomesACheckedChipThatCanBeRemoved) {
  EXPECT_FALSE(panel_->add_code(write("table.csv", "a,b")));
  ASSERT_TRUE(panel_->add_code(write("mine.S", example_)));
  EXPECT_EQ(panel_->sweep()->study, "multiprecision");
  EXPECT_TRUE(find<QToolButton>("strategy=mine").isChecked());
  EXPECT_THAT(values("strategy"), testing::IsSupersetOf<Value>({"mine", "tuned"}));

  panel_->add_code(write("mine.S", example_));
  EXPECT_EQ(panel_->sweep()->code.size(), 1);

  QTest::mouseClick(&find<QToolButton>("remove mine"), Qt::LeftButton);
  EXPECT_TRUE(panel_->sweep()->code.empty());
  EXPECT_THAT(values("strategy"), Not(Contains(Value("mine"))));
  EXPECT_EQ(panel_->findChild<QToolButton*>("strategy=mine"), nullptr);
}

TEST_F(Panel, NamingTheFunctionSetsTheSizeThatItIsFor) {
  const std::string fixed =
      "#undef MULBENCH_BYTES\n#define MULBENCH_BYTES 12\n" + example_ + ".global other\nother: ret\n";
  EXPECT_ERROR(InputError, panel_->add_code(write("two.S", fixed)), "has several functions");
  type("symbol of two", "sqare");
  EXPECT_THAT(find<QLabel>("code error").text().toStdString(), HasSubstr("It has: other, square"));
  type("symbol of two", "square");
  EXPECT_FALSE(find<QLabel>("code error").isVisible());
  EXPECT_EQ(panel_->sweep()->code.at(0).symbol, "square");
  EXPECT_THAT(values("bits"), ElementsAre(Value(96)));
}

TEST_F(Panel, ARunBringsItsCodeBackAndAnEditedFileIsReadAgain) {
  panel_->add_code(write("mine.S", example_));
  const mulbench::Run run = plan_run(catalog_.study("multiprecision"), *panel_->sweep());
  QTest::mouseClick(&find<QToolButton>("remove mine"), Qt::LeftButton);

  ASSERT_TRUE(panel_->load_sweep_of(run));
  EXPECT_TRUE(find<QToolButton>("strategy=mine").isChecked());
  write("mine.S", "ret");
  EXPECT_EQ(panel_->sweep()->code.at(0).content, "726574");
  std::filesystem::remove(folder_ / "mine.S");
  EXPECT_EQ(panel_->sweep()->code, run.sweep.code);
}

TEST_F(Panel, ALibraryGetsItsOptionsInADialog) {
  EXPECT_ERROR(InputError, panel_->add_code(test::write_library(folder_).string().c_str()), "does not build");
  type("symbol of product", "big::multiply");
  QTest::mouseClick(&find<QAbstractButton>("options of product"), Qt::LeftButton);
  find<QPlainTextEdit>("defines").setPlainText("LIMB=uint16_t");
  find<QPlainTextEdit>("include_folders").setPlainText("../include");
  find<QPlainTextEdit>("links").setPlainText("rows.cpp\n");
  find<QLineEdit>("arguments").setText("a, b, limbs, result");
  QTest::mouseClick(&find<QPushButton>("apply_options"), Qt::LeftButton);
  EXPECT_THAT(find<QLabel>("options error").text().toStdString(), HasSubstr("limbs"));
  find<QLineEdit>("arguments").setText("a, b, words, result");
  QTest::mouseClick(&find<QPushButton>("apply_options"), Qt::LeftButton);
  EXPECT_FALSE(find<QLabel>("code error").isVisible());
  EXPECT_THAT(values("operation"), ElementsAre(Value("multiply")));
  EXPECT_EQ(panel_->sweep()->code.at(0).includes.size(), 2);

  type("inputs", "300");
  EXPECT_EQ(panel_->sweep()->inputs, 300);
}

TEST_F(Panel, AHexAxisTakesNumbersBesideItsChips) {
  type("modulus", "0xFFF1, 8003");
  EXPECT_THAT(values("modulus"), ElementsAre(Value("small"), Value("0xfff1"), Value("0x8003")));
  type("modulus", "fb");
  EXPECT_FALSE(panel_->sweep());
  EXPECT_THAT(find<QLabel>("modulus error").text().toStdString(), HasSubstr("has 8 bits"));

  panel_->load_sweep({.study = "primes", .axes = {{"modulus", {"0xfff1"}}}});
  EXPECT_FALSE(find<QToolButton>("modulus=small").isChecked());
  EXPECT_THAT(values("modulus"), ElementsAre(Value("0xfff1")));
}

}  // namespace
}  // namespace mulbench::ui
