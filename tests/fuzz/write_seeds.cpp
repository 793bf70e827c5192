// Usage: write_seeds FOLDER
// Writes what the program itself would write, in a subfolder for each target.
#include <fmt/core.h>

#include "engine/client/lesson_show.h"
#include "engine/files.h"
#include "engine/import/importer.h"
#include "engine/json.h"
#include "engine/run/run_export.h"
#include "engine/runner/batches.h"
#include "tests/engine/lesson/toy_lesson.h"
#include "tests/fuzz/samples.h"

namespace mulbench::fuzz {
namespace {

class Seeds {
 public:
  explicit Seeds(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void add(const char* target, std::string_view text) {
    std::filesystem::create_directories(folder_ / target);
    write_file(folder_ / target / fmt::format("seed-{}", ++count_), text);
  }

 private:
  std::filesystem::path folder_;
  int count_ = 0;
};

void add_tables(Seeds& seeds) {
  seeds.add("import_table", to_csv(long_table(toy_run())));
  seeds.add("import_table", to_csv(long_table(released_run()), '\t'));
  const std::string typed =
      "A board\r\nStudy;Strategy;Bits;Metric;Value (ms);Source\r\n# reset\r\n"
      "toy;Müller;160;Time;1.648,5;\"Table \"\"2\"\"\"\r\ntoy;fast;1 024;time;−2e-3 ms;\r\n";
  seeds.add("import_table", typed);
  seeds.add("import_table", "study,metric,value,unit\ntoy,cycles,\"1,648\",kcycles\ntoy,rate,5,MHz\n");
  std::string utf16 = "\xff\xfe";
  for (const char letter : typed) {
    utf16 += {letter, '\0'};
  }
  seeds.add("import_table", utf16);
}

void add_worker_messages(Seeds& seeds) {
  const Run run = pending_toy_run();
  const std::string plan = to_plan(run);
  const Json first = Json::parse(plan.substr(0, plan.find('\n')));
  std::string replies;
  std::string tagged = to_line({{"tag", first["tag"]}}) + '\n';
  const auto [exact, timed] = pending_batches(run);
  for (const std::vector<Batch>& batches : {exact, timed}) {
    for (const Batch& batch : batches) {
      Json reply{{"tag", {{"run", first["tag"]["plan"]["run"]["uuid"]}, {"positions", batch}}}};
      for (const size_t position : batch) {
        PointResult result = toy_run().points.at(position);
        result.point = run.points[position].point;
        reply["results"].push_back(encode(result));
      }
      tagged += to_line(reply) + '\n';
      replies += "{\"progress\":\"half\"}\n" + to_line(reply) + '\n';
    }
  }
  seeds.add("import_json", tagged);
  seeds.add("results", replies);
  seeds.add("results", "{\"error\":\"no\"}\n" + replies);
  seeds.add("description", to_line(encode(run.study)));
  StudyDescription real = released_run().study;
  real.id = run.study.id;
  seeds.add("description", to_line(encode(real)));
  seeds.add("request", to_line(first));
  for (const char* request :
       {R"({"verb":"describe","study":"toy","tag":[1]})",
        R"({"verb":"eval","study":"toy","point":{"bits":8},"input":{"a":"b7","b":"65"}})",
        R"({"verb":"measure","study":"toy","seed":1,"points":[{"point":{"strategy":"skip-zeros"}}]})"}) {
    seeds.add("request", request);
  }
}

// Each chapter in turn is the first of the outline, which is the one that the target plays.
void add_lessons(Seeds& seeds) {
  lesson::test::ToyStudy study;
  std::string replies;
  const lesson::Channel channel = [&](const Json& input) {
    seeds.add("request",
              to_line({{"verb", "trace"}, {"study", "toy"}, {"point", Json::object()}, {"input", input}}));
    Json output = study.trace({}, input);
    replies += to_line({{"output", output}}) + '\n';
    return output;
  };
  const lesson::Outline outline = lesson::ask_outline(channel);
  Json described = Json::parse(replies);
  for (const lesson::Chapter& chapter : outline.chapters) {
    replies = to_line(described) + '\n';
    lesson::load_show(channel, outline, lesson::usual_selection(chapter));
    seeds.add("lesson", replies);
    described["output"]["outline"]["chapters"].erase(0);
  }
}

void add_all(Seeds seeds) {
  for (const char* text :
       {"64..512:32", "32..1024:x2, 96", "-50..100", "p256,0xff,p-521",
        "-9223372036854775808..9223372036854775807", "-9223372036854775808,8070450532247928832"}) {
    seeds.add("axis_values", text);
  }
  seeds.add("sweep_file",
            "study = 'toy'\nseed = 7\n[axes]\nstrategy = ['blocked']\nwidth = [1, '2..9:x2']\n");
  seeds.add("json", R"({"a": [1, -2, 3.5e10, "\u00e9", null, true, {"b": {}}], "a": [[]]})");
  const Run toy = toy_run();
  seeds.add("import_json", to_json_document(toy));
  seeds.add("import_json", to_json_document(std::array{&toy, &toy}));
  add_tables(seeds);
  add_worker_messages(seeds);
  add_lessons(seeds);
}

}  // namespace
}  // namespace mulbench::fuzz

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "Usage: write_seeds FOLDER\n");
    return 2;
  }
  mulbench::fuzz::add_all(mulbench::fuzz::Seeds(argv[1]));
}
