// Tables as people and spreadsheets save them, and our own exports, into a store.
#include "engine/client/catalog.h"
#include "engine/import/importer.h"
#include "engine/run/run_export.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kClean =
    "study,strategy,bits,metric,value,unit,source\n"
    "toy,Müller,160,cycles,1648,cycles,\"Müller, Table 2\"\n"
    "toy,fast,256,time,1234.5,ms,board\n";

// Of text within Latin-1.
std::string as_utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at] == '\xc3' ? static_cast<char>(text[++at] + 0x40) : text[at];
    bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return bytes;
}

class Import : public testing::Test {
 protected:
  Imported import(const std::vector<ImportFile>& files) {
    return import_files(files, store_, {[this]() -> const Catalog& { return catalog_; }});
  }

  Imported import(const std::string& bytes, const std::string& decimal = {},
                  const std::string& encoding = "UTF-8") {
    return import({{folder_.write("table.csv", bytes), decimal, encoding}});
  }

  mulbench::Run run_of(const std::string& bytes, const std::string& decimal = {},
                       const std::string& encoding = "UTF-8") {
    return store_.load_run(import(bytes, decimal, encoding).runs.at(0).id);
  }

  double value_of(const std::string& metric, const std::string& cells, const std::string& decimal = {}) {
    return run_of("study;metric;value;unit\ntoy;" + metric + ';' + cells + '\n', decimal)
        .points.at(0)
        .measurements.at(0)
        .value;
  }

  Question question_about(const std::string& bytes) {
    try {
      import(bytes);
    } catch (const Ambiguity& doubt) {
      return doubt.question;
    }
    return {};
  }

  TemporaryDirectory folder_;
  Store store_{folder_ / "runs.db"};
  Catalog catalog_{{toy_study()}};
};

TEST_F(Import, ATableBecomesARunOfImportedFiguresWithTheirSources) {
  const auto run = run_of(kClean);
  EXPECT_EQ(run.header.title, "table.csv");
  EXPECT_THAT(run.points,
              ElementsAre(PointResult{.point = {{"strategy", "Müller"}, {"bits", 160}},
                                      .status = Status::Ok,
                                      .measurements = {{"cycles", 1648, Origin::Imported}},
                                      .environment = {{"file", "table.csv"}, {"source", "Müller, Table 2"}}},
                          PointResult{.point = {{"strategy", "fast"}, {"bits", 256}},
                                      .status = Status::Ok,
                                      .measurements = {{"time", 1.2345, Origin::Imported}},
                                      .environment = {{"file", "table.csv"}, {"source", "board"}}}));
  EXPECT_TRUE(run.study.axis("strategy").accepts("Müller"));
}

TEST_F(Import, EveryWayOfSavingATableIsTheSameTable) {
  const int64_t id = import(kClean).runs.at(0).id;
  const std::string header = "study,strategy,bits,metric,value,unit,source";
  const std::string first = "toy,Müller,160,cycles,1648,cycles,\"Müller, Table 2\"";
  const std::string second = "toy,fast,256,time,1234.5,ms,board";
  for (
      const std::string& variant : {
          kClean,
          "\xef\xbb\xbf" + kClean,
          "\xff\xfe" + as_utf16(kClean, false),
          "\xfe\xff" + as_utf16(kClean, true),
          header + '\r' + second + "\r\n" + first,
          "[My \"board\n\n,,\n" + header + ",\n\n" + first + ",\n , ,\n# a remark\n" + second + ",\n,,,\n",
          "\xf0\0\xff\r\nBoard, 16 MHz\r\n"s + header + "\r\n" + first + "\r\nBoard, 16 MHz\r\n" + kClean,
          "sep=;\nStudy ;STRATEGY;Bits;Metric;Value;Unit;Source\n"
          "Toy;Müller;160;Body cycles;1.648;Cycles;Müller,\u00a0Table 2\ntoy;FAST;256,0;time;1 234,5;MS;board\n"s,
          "source\tvalue\tmetric\tbits\tstrategy\tstudy\tcolour\n"
          "Müller, Table 2\t1.648e3\tcycles\t160\tMüller\ttoy\tred\nboard\t1,234.5 ms\ttime\t256\tfast\ttoy\n"s,
          ", \"study\", strategy, bits, metric, value, unit, source\n"
          "0, toy , Müller, 160, cycles, 1.648, kcycles, \"Müller, Table 2\" \n1,toy,fast,256,time,1234500,µs,board\n"s,
      }) {
    const Imported again = import(variant);
    EXPECT_EQ(again.runs.at(0).id, id) << variant;
    EXPECT_EQ(again.runs.at(0).added, 0) << variant;
  }
  EXPECT_NE(import(kClean + "toy,fast,64,time,1,s,board\n").runs.at(0).id, id);
}

TEST_F(Import, ANumberWithTwoReadingsIsAskedAboutUnlessAnotherSettlesIt) {
  const std::string table = "Title\nstudy,bits,metric,value\ntoy,64,cycles,\"1,648\"\n";
  EXPECT_ERROR(Ambiguity, import(table),
               "table.csv: line 3: '1,648' can be read in two ways. Give --decimal point for 1648, or "
               "--decimal comma for 1.648");
  EXPECT_EQ(question_about("study;metric;value\ntoy;cycles;1.648\n").setting, &ImportFile::decimal);
  EXPECT_EQ(question_about("study;width;metric;value\ntoy;1,000;cycles;5\n").line, 2);
  EXPECT_TRUE(store_.runs().empty());
  EXPECT_EQ(run_of(table, "point").points[0].measurements[0].value, 1648);
  EXPECT_EQ(run_of(table, "comma").points[0].measurements[0].value, 1.648);
  EXPECT_EQ(run_of("study,metric,value\ntoy,time,1.648\n").points[0].measurements[0].value, 1.648);
  EXPECT_THAT(
      import(table + "toy,96,cycles,0.125\n").notes,
      ElementsAre(HasSubstr("line 3: read '1,648' as 1648, since '0.125' on line 4 needs a decimal point")));
  EXPECT_ERROR(InputError, import(table + "toy,96,cycles,2.5\ntoy,128,cycles,\"1,64\"\n"),
               "line 5: '1,64' needs a decimal comma, but '2.5' on line 4");
  EXPECT_ERROR(InputError, value_of("time", "2,5", "point"),
               "line 2: '2,5' is not a number with a decimal point");
}

TEST_F(Import, NumbersAndUnitsAreReadInEachRegionsSpelling) {
  for (const char* cells : {"1234567", "1,234,567", "1.234.567", "1’234’567;cc", "1\u202f234\u202f567",
                            "1,234567E+06", "1.234567;Mcycles", "+1234,567000 kcycles"}) {
    EXPECT_EQ(value_of("cycles", cells), 1234567) << cells;
  }
  EXPECT_EQ(value_of("time", "0,7;ns"), 0.7e-9);
  EXPECT_EQ(value_of("rate", "2.5;MHz"), 2.5e6);
  EXPECT_EQ(run_of("study,metric,Value [us]\ntoy,time,3\n").points[0].measurements[0].value, 3e-6);
  for (const char* cells : {"NaN", "inf", "n/a", "#DIV/0!", "1e999", "12,34,5", "1 2", "0x10", "-", "1.2k",
                            "−0,7", "3 ms;s", "5;KB"}) {
    EXPECT_ERROR(InputError, value_of("time", cells), "line 2: ") << cells;
  }
  EXPECT_ERROR(InputError, value_of("time", "5;cycles"),
               "the unit of time is s, and 'cycles' cannot be converted");
}

TEST_F(Import, TextThatIsNotUtf8NeedsItsEncodingNamed) {
  // The last syllable is one that Microsoft added to the code page.
  const std::string table = "study,metric,value,source\r\n\r\ntoy,cycles,5,\xb3\xed\xb9\xae\x8c\x63\r\n";
  EXPECT_ERROR(Ambiguity, import(table),
               "line 3: the text is not UTF-8. Save it as UTF-8, or name its encoding with --encoding");
  EXPECT_EQ(question_about(table).setting, &ImportFile::encoding);
  EXPECT_ERROR(InputError, import(table, "", "ascii"), "line 3: the text is not ascii");
  const std::string unmarked = as_utf16("study,metric,value\ntoy,cycles,5\n", false);
  EXPECT_ERROR(Ambiguity, import(unmarked), "--encoding");
  EXPECT_EQ(run_of(unmarked, "", "utf-16le").points[0].measurements[0].value, 5);
  EXPECT_ERROR(UsageError, import(table, "", "klingon"), "unknown encoding");
  EXPECT_EQ(run_of(table, "", "cp949").points[0].environment.at("source"), "논문똠");
}

TEST_F(Import, ABadRowIsNamedAndNothingOfAnyFileIsStored) {
  const ImportFile good{folder_.write("good.csv", kClean)};
  for (const auto& [row, cause] : std::vector<std::pair<std::string, std::string>>{
           {"toi,fast,64,cycles,1\n", "unknown study 'toi'. Did you mean 'toy'?"},
           {"toy,fast,64,cycle,1\n", "unknown metric 'cycle'"},
           {"toy,fast,64.5,cycles,1\n", "bits cannot be '64.5'"},
           {"toy,fast,-64,cycles,1\n", "bits cannot be '-64'"},
           {"toy,fast,64,cycles,\n", "the value is missing"},
           {",,,,5\n", "the study is missing"},
           {"toy,fast,64,cycles,1,648,cycles,x\n", "'x' is in column 8, but the header has 7"},
           {"toy,fast,64,cycles,16", "the file ends in the middle of this row"},
           {"toy,\"fast,64,cycles,1\n", "a quote is opened and never closed"},
           {"toy,\"fast\"er,64,cycles,1\n", "a cell goes on after its closing quote"},
           {"toy,fast,256,time,2,s,board\n", "line 3 gives another value of time for strategy=fast bits=256"},
           {"toy," + std::string(201, 'x') + ",64,cycles,1\n",
            "the strategy's name is longer than the limit"},
           {std::string(2'000'000, 'x'), "it is longer than the limit of 1 MiB"}}) {
    EXPECT_ERROR(InputError, import({good, {folder_.write("bad.csv", kClean + row)}}),
                 "bad.csv: line 4: " + cause);
  }
  EXPECT_ERROR(InputError, import("study,target,metric,value\ntoy,smal,cycles,1\n"), "Did you mean 'small'?");
  EXPECT_ERROR(InputError, import("study,metric,value,Value\ntoy,cycles,1,2\n"), "two columns for value");
  EXPECT_ERROR(InputError, import("Title\nstudy,metric,cycles\n"),
               "line 2: the header has no column named value");
  EXPECT_ERROR(InputError, import("study,metric,value\n"), "no rows below the header");
  EXPECT_ERROR(InputError, import("PK\3\4"), "Save its table as CSV");
  EXPECT_ERROR(InputError, import("Wrong result\r\n"), "It starts 'Wrong result'");
  EXPECT_ERROR(InputError, import(std::string(100, '[')), "nests deeper");
  EXPECT_ERROR(InputError, import(R"({"points": [{}, {"measurements": [{"value": 1}]}]})"),
               "point 2: a measurement lacks its value or its origin");
  std::filesystem::resize_file(good.path, uintmax_t{2} << 30U);
  EXPECT_ERROR(InputError, import({good}), "larger than the limit");
  EXPECT_TRUE(store_.runs().empty());
}

TEST_F(Import, WhatIsLeftOutOrOutOfRangeIsKeptAndSaid) {
  const Imported imported =
      import("study,bits,targt,metric,value,source\ntoy,163,small,cycles,1,Lee\ntoy,163,,cycles,2,\n");
  EXPECT_THAT(imported.notes,
              ElementsAre(HasSubstr("line 2: kept bits=163"), HasSubstr("left out the column 'targt'")));
  const auto run = store_.load_run(imported.runs.at(0).id);
  EXPECT_EQ(run.points.at(0).point, (Point{{"bits", 163}, {"strategy", "Lee"}}));
  EXPECT_EQ(run.points.at(1).point, (Point{{"bits", 163}, {"strategy", "table"}}));
  EXPECT_EQ(run.points.at(1).environment.at("source"), "table.csv");

  auto copy = run;
  copy.header.uuid = new_uuid();
  EXPECT_EQ(run_of(to_json_document(copy)).points, run.points);
}

TEST_F(Import, SourcesShareARunUnlessTheyGiveTheSameFigure) {
  const std::string table = "study,strategy,metric,value,source\ntoy,fast,cycles,1,A\ntoy,fast,time,2,B\n";
  EXPECT_EQ(run_of(table).points.at(0).environment.at("source"), "A; B");
  std::vector<std::string> titles;
  for (const ImportedRun& each : import(table + "toy,fast,cycles,3,B\n").runs) {
    titles.push_back(store_.load_run(each.id).header.title);
  }
  EXPECT_THAT(titles, ElementsAre("table.csv, A", "table.csv, B"));
}

TEST_F(Import, OnlyOurOwnCsvKeepsItsOrigins) {
  EXPECT_EQ(run_of("study,metric,value,origin\ntoy,cycles,1,simulated\n").points[0].measurements[0].origin,
            Origin::Imported);
}

TEST_F(Import, OurCsvComesBackWithEveryValueAndEveryName) {
  auto run = finished_run({"strategy=plain,fast,blocked", "bits=32..256"});
  run.header.id = 1;
  run.points[0].measurements.push_back(
      {"time", 0.1 + 0.2, Origin::Measured, {1e-300, 1.234}, {}, Interval{0.25, 0.5}});
  run.points[1] = {run.points[1].point, Status::Skipped, "=1+1;\n\"two\" lines "};
  size_t position = 2;
  for (const char* name :
       {"=SUM(A1)", "'=x", "''-1", "'quoted", "<b>&amp;</b>", "50% a;=b", " @c", "FAST", "#1", "1,648"}) {
    run.points[position].point["strategy"] = name;
    run.points[position++].environment["source"] = name;
  }
  const std::string csv = to_csv(long_table(run));
  const auto back = run_of(csv);
  EXPECT_EQ(to_csv(long_table(back)), csv);
  for (position = 0; position < run.points.size(); ++position) {
    EXPECT_EQ(back.points.at(position).point, run.points[position].point);
    EXPECT_EQ(back.points.at(position).detail, run.points[position].detail);
  }
  EXPECT_TRUE(back.points[0].measurements[0].samples.empty());
  EXPECT_EQ(import(csv).runs.at(0).added, 0);
}

TEST_F(Import, SeveralRunsComeBackFromOneFileWithTheirNotes) {
  std::array runs{finished_run(), finished_run({"bits=32"})};
  runs[0].header = {1, new_uuid(), "2009-10-01T12:00:00Z", "=one", "<notes> & 50%\nmore"};
  runs[1].header = {2, new_uuid(), "2009-10-02T12:00:00Z", "two"};
  runs[1].points[0] = {runs[1].points[0].point};
  const std::array<const mulbench::Run*, 2> both{&runs[0], &runs[1]};
  import(to_json_document(both));
  for (const auto& run : runs) {
    EXPECT_EQ(to_json_document(store_.load_run(run.header.id)), to_json_document(run));
  }
  EXPECT_THAT(import(to_csv(long_table(both))).runs,
              ElementsAre(testing::FieldsAre(3, 4), testing::FieldsAre(4, 1)));
}

}  // namespace
}  // namespace mulbench::test
