// Tables that were once misread, and tables as papers print them.
#include "tests/app/safety/fixture.h"

namespace mulbench::test {
namespace {

using testing::ElementsAre;

class Tables : public Safety {
 protected:
  Outcome import(const std::string& text, const std::string& options = {}) {
    home_.write("table", text);
    return mulbench("import table " + options);
  }

  // "STRATEGY BITS VALUE" for each point.
  std::vector<std::string> figures(const std::string& text, const std::string& options = {}) {
    const Outcome outcome = import(text, options);
    if (outcome.status != 0) {
      return {outcome.err};
    }
    std::vector<std::string> found;
    const nlohmann::json run = json_of("show last");
    for (const nlohmann::json& each : run["points"]) {
      found.push_back(each["point"].value("strategy", "") + ' ' +
                      std::to_string(each["point"].value("bits", 0)) + ' ' +
                      each["measurements"][0]["value"].dump());
    }
    return found;
  }

  const std::string cycles_ = "--study multiprecision --metric cycles";
};

TEST_F(Tables, AUnitIsNeverLeftOut) {
  EXPECT_THAT(figures("study,strategy,metric,value,Units\nx25519,a,latency,0.25,ms\n"),
              ElementsAre("a 0 0.00025"));
  const std::string odd = "study,strategy,metric,value,Einheit\nx25519,b,latency,0.5,ms\n";
  EXPECT_THAT(import(odd).err, HasSubstr("the column 'Einheit' holds the unit 'ms'"));
  EXPECT_THAT(figures(odd, "--unit ms"), ElementsAre("b 0 0.0005"));
  EXPECT_THAT(import("study,metric,value\nx25519,latency,3\n").err, HasSubstr("read latency in s"));
}

TEST_F(Tables, ANumberThatItsCommaSplitsIsRefused) {
  for (const char* table : {"value,source\ncycles,2,750\n", "value,notes\ncycles,2,750\n",
                            "value,bits,source\ncycles,2,750,160\n", "value,source\ncycles,12,5\n",
                            "value,unit\ncycles,2,750 cycles\n"}) {
    EXPECT_THAT(import(std::string("metric,") + table, "--study multiprecision").err,
                HasSubstr("its comma has split"))
        << table;
  }
  EXPECT_THAT(figures("strategy,value,bits,source\na,275,160,2009 paper\nb,275,\"160\",750\n", cycles_),
              ElementsAre("a 160 275.0", "b 160 275.0"));
}

TEST_F(Tables, ACountIsWholeAndNotNegative) {
  const std::string dotted = "study,strategy,metric,value\nmultiprecision,a,cycles,2.750\n";
  EXPECT_THAT(import(dotted).err, HasSubstr("'2.750' can be read in two ways"));
  EXPECT_THAT(figures(dotted, "--decimal comma"), ElementsAre("a 0 2750.0"));
  EXPECT_THAT(import("study,metric,value\nmultiprecision,cycles,-5\n").err,
              HasSubstr("cycles cannot be negative"));
  EXPECT_THAT(figures("study,strategy,metric,value\nmultiprecision,b,adcc_saving,-5\n"),
              ElementsAre("b 0 -5.0"));
}

TEST_F(Tables, NoTableSettlesAClaimWhateverOriginItStates) {
  const std::string csv = mulbench("run multiprecision strategy=lazy-doubling bits=160 --format csv").out;
  EXPECT_THAT(mulbench("reproduce --run 1").out, HasSubstr("reproduced"));
  import(csv);
  EXPECT_THAT(mulbench("reproduce --run 2").out,
              AllOf(Not(HasSubstr("reproduced")), HasSubstr("settles no claim")));
  mulbench("export 2 -o report.html");
  EXPECT_THAT(read_file(home_ / "report.html"), Not(HasSubstr(">reproduced<")));
}

TEST_F(Tables, TheSerialMonitorsTimestampsAreTakenOff) {
  EXPECT_THAT(figures("09:01:59.870 -> \xf8\r\n09:02:00.001 -> study,strategy,bits,metric,value\r\n"
                      "09:02:00.050 -> multiprecision,board,96,cycles,990\r\n"),
              ElementsAre("board 96 990.0"));
}

TEST_F(Tables, MarkdownIsRead) {
  const std::string table =
      "study | strategy | bits | metric | value\n:--|---|--:|---|--:\nmultiprecision | `a\\|b` | 96 | cycles "
      "| 2,750\n"
      "multiprecision | [c](https://example.org) | 128 | cycles | __4100__\n";
  EXPECT_THAT(figures("# Results\n\nWe measured, twice:\n\n" + table + "\nThat is all.\n"),
              ElementsAre("a|b 96 2750.0", "c 128 4100.0"));
  EXPECT_THAT(import(table + '\n' + table).err, HasSubstr("line 6: a second table"));
}

TEST_F(Tables, AColumnForEachSizeIsReadOnceTheStudyAndMetricAreNamed) {
  const std::string table = "Table 3, 2019\nMethod,96-bit,128 bits,256\nA,700,1200,-\nB,650,,3900\n";
  EXPECT_THAT(import(table).err, HasSubstr("give --study with one of: "));
  EXPECT_THAT(import(table, "--study multiprecision").err, HasSubstr("give --metric with one of: "));
  EXPECT_THAT(figures(table, cycles_),
              ElementsAre("A 96 700.0", "A 128 1200.0", "B 96 650.0", "B 256 3900.0"));
  EXPECT_THAT(import("A,700,1200\nB,650,1100\n", cycles_).err, HasSubstr("are not sizes of multiprecision"));
  EXPECT_THAT(import(table + "Method,160,192,224\n", cycles_).err, HasSubstr("the header of a second table"));
  EXPECT_THAT(figures(",Name,96.0,128.0\n,C,1,2\n", cycles_), ElementsAre("C 96 1.0", "C 128 2.0"));
  const std::string times = "strategy,512,1024\nA,2,16\n";
  EXPECT_THAT(import(times, "--study modexp --metric time").err, HasSubstr("give --unit"));
  EXPECT_THAT(figures(times, "--study modexp --metric time --unit ms"),
              ElementsAre("A 512 0.002", "A 1024 0.016"));
}

TEST_F(Tables, ALatexTabularIsRead) {
  const std::string head = R"(\begin{table}\caption{Cycles, at 8 MHz}
% \begin{tabular}{ll}
\begin{tabular}[t]{@{}llrr@{}} \toprule
  & & \multicolumn{2}{c}{Bits} \\ \cmidrule(lr){3-4}
  Method & Operation & 96 & 128 \\ \midrule
)";
  const std::string foot = "\\bottomrule\n\\end{tabular}\\end{table}\n";
  EXPECT_THAT(figures(head + R"(\multirow{2}{*}{R\&D~\cite{rd}} & square & $1{,}100$ & -- \\[2pt] % 5 & 6
 & multiply & \textbf{1\,500}
   & 2,600\tnote{1} \\
)" + foot,
                      cycles_),
              ElementsAre("R&D 96 1100.0", "R&D 96 1500.0", "R&D 128 2600.0"));
  for (const std::string cell : {"$1.1 \\times 10^3$", "$1100^2$", "$\\approx$1100"}) {
    EXPECT_THAT(import(head + "A & square & " + cell + " & 5 \\\\\n" + foot, cycles_).err,
                HasSubstr("line 6: "))
        << cell;
  }
}

TEST_F(Tables, ASweepFileInAnotherEncodingNamesTheOption) {
  home_.write("sweep.toml", "study = 'faulty'\n# \xb3\xed\xb9\xae\n");
  EXPECT_THAT(mulbench("plan sweep.toml").err,
              AllOf(HasSubstr("line 2: the text is not UTF-8"), HasSubstr("--encoding")));
  EXPECT_EQ(mulbench("plan sweep.toml --encoding cp949").status, 0);
}

}  // namespace
}  // namespace mulbench::test
