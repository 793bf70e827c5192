// From a new squaring routine to a figure and a table for a paper, as docs/tutorial.md tells it.
#include <QLineEdit>
#include <QPlainTextEdit>

#include "tests/app/workbench/workbench_fixture.h"

namespace mulbench::ui {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::HasSubstr;

TEST_F(Workbench, AResearcherMeasuresARoutineAndLeavesWithAFigureAndATable) {
  const std::string source = test::read_file(MULBENCH_EXAMPLES "/kernels/square.S");
  const std::filesystem::path file = folder_ / "mine.S";
  open_window();

  folder_.write("mine.S", "not assembly\n");
  drop(file);
  EXPECT_THAT(shown("error"), HasSubstr("mine.S:1"));

  // A routine that runs but drops a carry.
  std::string mistaken = source;
  mistaken.replace(mistaken.rfind("adc "), 3, "add");
  folder_.write("mine.S", mistaken);
  drop(file);
  pick_only("strategy", {"mine", "lazy-doubling", "tuned"});
  type("bits", "160,256");
  run_sweep();
  inspect("mine");
  EXPECT_THAT(shown("inspected_problem"), AllOf(HasSubstr("wrong"), HasSubstr("byte"), HasSubstr("a: ")));

  folder_.write("mine.S", source);
  run_sweep();
  EXPECT_THAT(column_text("Status"), Each("ok"));
  EXPECT_THAT(chart().series, AllOf(Contains(Field(&ChartSeries::label, "mine")),
                                    Contains(Field(&ChartSeries::kind, SeriesKind::Published))));

  inspect("mine");
  EXPECT_THAT(shown("inspected_command"), AllOf(HasSubstr("strategy=mine bits=160"), HasSubstr("--kernel")));
  EXPECT_THAT(shown("inspected_environment"), HasSubstr("simavr"));
  EXPECT_THAT(shown("inspected_samples"), HasSubstr("samples: "));
  click("show_code");
  ASSERT_TRUE(wait_until([&] { return !find<QPlainTextEdit>("code").toPlainText().isEmpty(); }));
  EXPECT_THAT(shown("code_state"), HasSubstr("the code that ran"));
  find<QPlainTextEdit>("code").window()->close();
  regain_focus();

  // The count that a board gave.
  folder_.write("board.csv",
                "study;target;operation;strategy;bits;metric;value\r\n"
                "multiprecision;atmega128;square;on a board;160;cycles;2700\r\n");
  drop(folder_ / "board.csv");
  ASSERT_TRUE(
      wait_until([&] { return store_.runs().size() == 4 && status().find("mport") != std::string::npos; }));
  choose("metric", "cycles");
  press(Qt::Key_4, Qt::ControlModifier);
  EXPECT_THAT(chart().series, AllOf(Contains(Field(&ChartSeries::kind, SeriesKind::Peer)),
                                    Contains(Field(&ChartSeries::kind, SeriesKind::Imported))));

  find<QAction>("export_size_single").trigger();
  export_as("svg", folder_ / "figure");
  export_as("tex", folder_ / "table");
  EXPECT_THAT(test::read_file(folder_ / "figure.svg"), AllOf(HasSubstr(">mine"), HasSubstr("on a board")));
  const mulbench::Run run = store_.load_run(3);
  const auto mine = std::ranges::find_if(run.points, [](const PointResult& result) {
    return includes(result.point, {{"strategy", "mine"}, {"bits", 160}});
  });
  std::string table = test::read_file(folder_ / "table.tex");
  std::erase_if(table, [](char letter) { return letter == ',' || letter == '{' || letter == '}'; });
  EXPECT_THAT(table, AllOf(HasSubstr("\\toprule"), HasSubstr("mine"), HasSubstr("2700"),
                           HasSubstr(std::to_string(static_cast<int>(mine->find("cycles")->value)))));
  EXPECT_EQ(shown("error"), "");
}

}  // namespace
}  // namespace mulbench::ui
