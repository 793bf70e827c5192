// The export menu and the import flow, in a window of their own.
#include <gmock/gmock.h>

#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QRadioButton>
#include <QSettings>
#include <QSignalSpy>
#include <QTest>

#include "app/ui/files/export_menu.h"
#include "app/ui/files/import_flow.h"
#include "tests/engine/toy_study.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

using testing::HasSubstr;

constexpr int kPatienceMilliseconds = 60'000;

class Files : public testing::Test {
 protected:
  Files() {
    QSettings().clear();
    window_.show();
  }

  template <typename Type>
  Type& await(const QString& name = {}) {
    if (!QTest::qWaitFor([&] { return window_.findChild<Type*>(name) != nullptr; }, kPatienceMilliseconds)) {
      throw std::runtime_error("the window has no " + name.toStdString());
    }
    return *window_.findChild<Type*>(name);
  }

  static std::string message_of(QSignalSpy& spy) {
    return !spy.empty() || spy.wait(kPatienceMilliseconds) ? spy.takeFirst().at(0).toString().toStdString()
                                                           : "";
  }

  void name_file(const std::string& name) {
    await<QLineEdit>("fileNameEdit").setText((folder_ / name).string().c_str());
    QTest::keyClick(&await<QDialog>(), Qt::Key_Enter);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  void answer(const QString& value) {
    await<QRadioButton>("answer_" + value);
    EXPECT_FALSE(await<QPushButton>("import_answered").isEnabled());
    QTest::keyClick(&await<QRadioButton>("answer_" + value), Qt::Key_Space);
    QTest::keyClick(&await<QDialog>("import_question"), Qt::Key_Enter);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  ExportMenu& menu_with_run() {
    auto* menu = new ExportMenu(&window_);
    const auto run = std::make_shared<const mulbench::Run>(test::finished_run());
    menu->set_subject(run, default_chart(*run));
    return *menu;
  }

  const QMimeData& copy(const QString& what) {
    await<QAction>("export_copy_" + what).trigger();
    return *QGuiApplication::clipboard()->mimeData();
  }

  test::TemporaryDirectory folder_;
  Store store_{folder_ / "runs.db"};
  Catalog catalog_{{test::toy_study()}};
  QWidget window_;
  ImportFlow* flow_ = new ImportFlow({store_, catalog_, {}}, &window_);
  QSignalSpy imported_{flow_, &ImportFlow::imported};
  QSignalSpy finished_{flow_, &ImportFlow::finished};
  QSignalSpy failed_{flow_, &ImportFlow::failed};
};

TEST_F(Files, AnImportAsksAboutEachDoubtAndThenStoresTheTable) {
  folder_.write("paper.csv", "study;strategy;metric;value\ntoy;M\xfcller;cycles;1,648\n");
  flow_->ask_for_files();
  name_file("paper.csv");
  answer("windows-1252");
  answer("point");
  EXPECT_EQ(message_of(finished_), "Imported 1 point");
  const PointResult result = store_.load_run(imported_.at(0).at(0).toLongLong()).points.at(0);
  EXPECT_EQ(result.point.at("strategy"), Value("Müller"));
  EXPECT_EQ(result.measurements.at(0).value, 1648);
}

TEST_F(Files, ACancelledOrRefusedImportStoresNothingAndTheNextGoesOn) {
  const QString good = folder_.write("good.csv", "study,metric,value\ntoy,cycles,5\n").string().c_str();
  const QString other = folder_.write("other.csv", "study,metric,value\ntoy,cycles,6\n").string().c_str();
  flow_->import(
      {other, folder_.write("doubt.csv", "study;metric;value\ntoy;cycles;1,648\n").string().c_str()});
  flow_->import({other, folder_.write("bad.csv", "study,metric,value\ntoy,cycles,x\n").string().c_str()});
  flow_->import({good});
  flow_->import({good});
  QTest::keyClick(&await<QDialog>("import_question"), Qt::Key_Escape);
  EXPECT_EQ(message_of(finished_), "Nothing was imported");
  EXPECT_THAT(message_of(failed_), HasSubstr("bad.csv: line 2: the value 'x' is not a number"));
  EXPECT_EQ(message_of(finished_), "Imported 1 point");
  EXPECT_THAT(message_of(finished_), HasSubstr("here already"));
  EXPECT_EQ(store_.runs().size(), 1);
}

TEST_F(Files, TheMenuSavesTablesAndTheReport) {
  menu_with_run();
  for (const auto& [format, part] : {std::pair<std::string, const char*>{"md", "| simulated | 640 |"},
                                     {"tex", "\\toprule"},
                                     {"html", "<figure><svg "}}) {
    await<QAction>(QString::fromStdString("export_" + format)).trigger();
    name_file("run");
    EXPECT_THAT(test::read_file(folder_ / ("run." + format)), HasSubstr(part));
  }
}

TEST_F(Files, TheClipboardGetsTheTableAndTheChartAsLastChosen) {
  ExportMenu* menu = &menu_with_run();
  EXPECT_THAT(copy("table").text().toStdString(), HasSubstr("plain\tsimulated\t640\t1280\tcycles\n"));
  EXPECT_THAT(copy("table").html().toStdString(), HasSubstr("<td>1280</td>"));
  EXPECT_THAT(copy("tex").text().toStdString(), testing::StartsWith("\\begin{table}"));
  EXPECT_FALSE(copy("chart").imageData().value<QImage>().allGray());
  for (const char* choice : {"export_size_single", "export_dpi_300", "export_grey"}) {
    await<QAction>(choice).trigger();
  }
  delete menu;
  menu = &menu_with_run();
  const auto image = copy("chart").imageData().value<QImage>();
  EXPECT_EQ(image.width(), 1050);
  EXPECT_TRUE(image.allGray());

  menu->set_subject(std::vector<std::shared_ptr<const mulbench::Run>>{}, {});
  EXPECT_FALSE(await<QAction>("export_copy_chart").isEnabled());
}

}  // namespace
}  // namespace mulbench::ui
