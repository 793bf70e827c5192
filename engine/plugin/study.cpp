#include "engine/plugin/study.h"

#include <fmt/core.h>

#include "engine/plugin/leak_test.h"
#include "engine/support/json_fields.h"
#include "engine/sweep/sweep.h"

namespace mulbench::plugin {
namespace {

// Turns the requests of the C interface into calls on a Study.
class Server {
 public:
  Server(StudyMaker make, const Build& build) : make_(make), build_(build) {}

  const char* answer(const char* request) {
    try {
      reply_ = to_line(dispatch(Json::parse(request)));
    } catch (const Skip& skip) {
      reply_ = to_line({{"error", skip.what()}, {"skipped", true}});
    } catch (const std::exception& error) {
      reply_ = to_line({{"error", error.what()}});
    }
    return reply_.c_str();
  }

 private:
  Json dispatch(const Json& request) {
    if (!study_) {
      std::unique_ptr<Study> study = make_();
      description_ = study->describe();
      study_ = std::move(study);
    }
    const std::string verb = request.at("verb");
    if (verb == "describe") {
      return encode(description_);
    }
    if (verb == "open") {
      return encode(open(request));
    }
    if (verb == "sample") {
      const auto handle = whole_number<int64_t>(request.at("handle"));
      const auto test = leak_tests_.find(handle);
      return encode(sample(*open_points_.at(handle), whole_number<int>(request.at("index")),
                           test == leak_tests_.end() ? nullptr : &test->second));
    }
    if (verb == "close") {
      open_points_.erase(whole_number<int64_t>(request.at("handle")));
      leak_tests_.erase(whole_number<int64_t>(request.at("handle")));
      return Json::object();
    }
    const std::optional<UserCode> code = code_in(request);
    if (verb == "eval") {
      const Point point = point_in(request);
      const Json& input = request.at("input");
      return {{"output", code ? study_->eval_code(point, *code, input) : study_->eval(point, input)}};
    }
    if (verb == "trace") {
      if (code) {
        throw std::runtime_error("only the study's own strategies have traces");
      }
      return {{"output", study_->trace(point_in(request), request.at("input"))}};
    }
    if (verb == "inspect") {
      return {{"made_for", encode(inspect(point_in(request), decode<UserCode>(request.at("code"))))}};
    }
    if (verb == "sketch") {
      return {{"files", study_->sketch(point_in(request),
                                       {whole_number_or(request, "seed", kDefaultSeed), {}, code})}};
    }
    throw std::runtime_error(fmt::format("unknown verb '{}'", verb));
  }

  [[nodiscard]] std::optional<UserCode> code_in(const Json& request) const {
    if (!request.contains("code")) {
      return std::nullopt;
    }
    if (description_.code_suffixes.empty()) {
      throw std::runtime_error(description_.id + " does not run your own code");
    }
    return decode<UserCode>(request["code"]);
  }

  // Code that cannot be tried here, for want of a compiler, may still be planned for another machine.
  Condition inspect(const Point& point, const UserCode& code) {
    try {
      return study_->inspect_code(point, code);
    } catch (const Skip&) {
      return {};
    }
  }

  [[nodiscard]] Point point_in(const Json& request) const {
    const auto point = decode<Point>(request.at("point"));
    for (const auto& [name, value] : point) {
      const bool is_own = (name == kStrategyAxis || name == kMultiplierAxis) && request.contains("code");
      if (const Axis& axis = description_.axis(name); !is_own && !axis.accepts(value)) {
        throw std::runtime_error(
            fmt::format("{} cannot be {}. Valid: {}", name, to_string(value), axis.valid_values()));
      }
    }
    return with_defaults(description_, point);
  }

  Opening open(const Json& request) {
    const OpenOptions options{whole_number<int64_t>(request.at("seed")), request.value("keep", ""),
                              code_in(request), whole_number_or(request, kCheckedInputs, 0)};
    if (!options.keep_directory.empty()) {
      std::filesystem::create_directories(options.keep_directory);
    }
    Opening opening;
    try {
      std::unique_ptr<OpenPoint> point = study_->open(point_in(request), options);
      opening = {.handle = ++last_handle_,
                 .input_count = point->input_count(),
                 .environment = point->environment(),
                 .patience = point->patience()};
      opening.environment.insert(
          {{kBuildFact, build_.hash}, {"compiler", build_.compiler}, {"flags", build_.flags}});
      open_points_.emplace(opening.handle, std::move(point));
      if (const int64_t samples = whole_number_or(request, kLeakTestFact, 0);
          samples > 0 && description_.is_timed(point_in(request))) {
        leak_tests_.try_emplace(opening.handle, samples, options.seed);
      }
    } catch (const Skip& skip) {
      opening = {Status::Skipped, skip.what()};
    }
    std::error_code kept_if_not_empty;
    std::filesystem::remove(options.keep_directory, kept_if_not_empty);
    return opening;
  }

  static Sample sample(OpenPoint& point, int index, LeakTest* leak_test) {
    try {
      // The first sample has run the checks, and the second is a warm-up too.
      const Remarks tested = leak_test != nullptr && index > 0 ? leak_test->run(point) : Remarks{};
      std::vector<Reading> readings = point.sample(index);
      Remarks remarks = point.remarks();
      remarks.add(tested.detail);
      remarks.evidence.insert(tested.evidence.begin(), tested.evidence.end());
      return {Status::Ok, std::move(remarks.detail), std::move(readings), std::move(remarks.evidence),
              point.was_disturbed()};
    } catch (const WrongResult& wrong) {
      return {.status = Status::Wrong, .detail = wrong.what(), .evidence = wrong.evidence};
    } catch (const Skip& skip) {
      return {Status::Skipped, skip.what()};
    } catch (const Busy& busy) {
      return {Status::Pending, busy.what()};
    }
  }

  StudyMaker make_;
  Build build_;
  std::unique_ptr<Study> study_;  // made at the first request, where a failure can be reported
  StudyDescription description_;
  std::map<int64_t, std::unique_ptr<OpenPoint>> open_points_;
  std::map<int64_t, LeakTest> leak_tests_;
  int64_t last_handle_ = 0;
  std::string reply_;
};

const Value& value_at(const Point& point, const std::string& axis) {
  const auto found = point.find(axis);
  if (found == point.end()) {
    throw std::runtime_error("the point needs a value for " + axis);
  }
  return found->second;
}

}  // namespace

Json Target::trace(const Point& /*point*/, const Json& /*input*/) {
  throw std::runtime_error("this study has no traces");
}

Condition Target::inspect_code(const Point& /*point*/, const UserCode& /*code*/) {
  return {};
}

Json Target::eval_code(const Point& /*point*/, const UserCode& /*code*/, const Json& /*input*/) {
  throw std::runtime_error("this study cannot eval your own code");
}

std::map<std::string, std::string> Target::sketch(const Point& /*point*/, const OpenOptions& /*options*/) {
  throw std::runtime_error("this study has no sketches");
}

std::string text_in(const Json& input, const std::string& field) {
  if (!input.contains(field) || !input[field].is_string()) {
    throw std::invalid_argument(fmt::format("the line needs \"{}\", as a string of hex digits", field));
  }
  return input[field];
}

const std::string& name_at(const Point& point, const std::string& axis) {
  return std::get<std::string>(value_at(point, axis));
}

int64_t integer_at(const Point& point, const std::string& axis) {
  return std::get<int64_t>(value_at(point, axis));
}

Facts with_timed_build(Facts facts, const Build& build) {
  facts.insert({{kCodeHashFact, build.hash},
                {kBuildFact, build.hash},
                {"compiler", build.compiler},
                {"flags", build.flags}});
  return facts;
}

mulbench_plugin entry_points(void* (*create)()) {
  return {MULBENCH_PLUGIN_VERSION, create, [](void* state) { delete static_cast<Server*>(state); },
          [](void* state, const char* request) { return static_cast<Server*>(state)->answer(request); }};
}

void* create_state(StudyMaker make, const Build& build) {
  return new Server(make, build);
}

}  // namespace mulbench::plugin
