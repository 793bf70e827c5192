#include "engine/import/importer.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/import/cell_text.h"
#include "engine/import/documents.h"
#include "engine/import/table_runs.h"
#include "engine/import/typeset.h"
#include "engine/run/provenance.h"
#include "engine/run/run_export.h"
#include "engine/run/sharing.h"
#include "engine/runner/batches.h"
#include "engine/support/json_fields.h"
#include "engine/support/lists.h"
#include "engine/support/text.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {
namespace {

constexpr uintmax_t kMaxFileBytes = 1U << 30U;

void require(bool satisfied, const std::string& problem) {
  if (!satisfied) {
    throw InputError(problem);
  }
}

void refuse_if_not_text(std::string_view bytes) {
  constexpr const char* kWorkbook = "a workbook or an archive. Save its table as CSV, and import that";
  for (const auto& [start, what] : std::initializer_list<std::pair<const char*, const char*>>{
           {"PK\3\4", kWorkbook},
           {"\xd0\xcf\x11\xe0", kWorkbook},
           {"\x1f\x8b", "compressed. Unpack it first"},
           {"%PDF", "a PDF. Copy its table into a spreadsheet, and save that as CSV"},
           {"\x89PNG", "a picture"},
           {"\177ELF", "a program. `mulbench run --kernel` measures one"},
           {"SQLite format 3", "a database. Export its runs as JSON, and import that"}}) {
    require(!bytes.starts_with(start), std::string("it is ") + what);
  }
}

// What stands before `start` may be the noise of a serial line. UTF-16 that is read as bytes is full of
// zeros.
void require_readable(std::string_view text, size_t start, const ImportFile& file) {
  const size_t zero = text.find('\0', start);
  const size_t at =
      std::min(text.find(kUnreadable, start), zero < text.find_first_of("\r\n", start) ? zero : text.size());
  if (at == text.size()) {
    return;
  }
  const size_t line = 1 + count_line_ends(text.substr(0, at));
  throw Ambiguity(fmt::format("line {}: {}", line, wrong_encoding(file.encoding)),
                  {line,
                   fmt::format("The text is not {}. Which encoding is it?", file.encoding),
                   &ImportFile::encoding,
                   {{"windows-1252", "windows-1252", "Western European"},
                    {"cp949", "cp949", "Korean"},
                    {"cp932", "cp932", "Japanese"},
                    {"gb18030", "gb18030", "Simplified Chinese"},
                    {"big5", "big5", "Traditional Chinese"},
                    {"windows-1250", "windows-1250", "Central European"},
                    {"windows-1251", "windows-1251", "Cyrillic"},
                    {"windows-1253", "windows-1253", "Greek"},
                    {"windows-1254", "windows-1254", "Turkish"},
                    {"macintosh", "macintosh", "Old Mac"},
                    {"utf-16le", "utf-16le", "Unicode from Windows"}}});
}

// A worker's answer to one request of a plan.
struct Reply {
  std::string place;
  std::string run;
  Batch positions;
  std::optional<std::string> error = {};
  std::vector<PointResult> results = {};  // one for each position, unless there is an error
};

Reply reply_in(const Json& json, const std::string& place) {
  Reply reply{place, json.at("tag").at("run"), {}};
  read_json(json.at("tag").at("positions"), reply.positions);
  if (json.contains("error")) {
    reply.error = json["error"].get<std::string>();
  } else {
    reply.results = results_in(json, reply.positions.size());
  }
  return reply;
}

class Importer {
 public:
  Importer(Store& store, const ImportServices& services) : store_(store), services_(services) {}

  // Replies wait for store(), so that the parts of a plan may be given in any order.
  void read(const ImportFile& file) {
    const std::string name = file.path.string();
    std::string text = read_bytes(file.path, kMaxFileBytes);
    at(name, [&] { refuse_if_not_text(text); });
    text = decoded(text, file.encoding);
    const size_t first = text.find_first_not_of(" \t\r\n");
    require(first != std::string::npos, name + " is empty");
    if ((text[first] == '{' || text[first] == '[') && !find_header(text).missing().empty() &&
        !is_latex(text)) {
      at(name, [&] { require_readable(text, 0, file); });
      read_json(name, text);
    } else {
      at(name, [&] { read_table(file, std::move(text)); });
    }
  }

  static Run read_one_run(const std::filesystem::path& file) {
    const std::string bytes = read_bytes(file, kMaxFileBytes);
    Run run;
    at(file.string(), [&] {
      refuse_if_not_text(bytes);
      const std::string text = decoded(bytes, kUtf8);
      const size_t first = text.find_first_not_of(" \t\r\n");
      require(first != std::string::npos && text[first] == '{',
              "it is not one run as JSON. `mulbench export RUN -o FILE.json` writes one");
      require_readable(text, 0, {file});
      Document document(text);
      run = document.take_run(document.json);
    });
    return run;
  }

  Imported store() {
    for (; !replies_.empty(); replies_.pop_front()) {
      at(replies_.front().place, [&] { apply(replies_.front()); });
    }
    // The new runs go first and together, and each result of a known run is whole on its own.
    const auto known =
        std::ranges::stable_partition(runs_, [](const Run& run) { return run.header.id == 0; });
    const std::span<Run> fresh(runs_.begin(), known.begin());
    store_.add_finished_runs(fresh);
    Imported imported{.notes = std::move(notes_)};
    for (const Run& run : fresh) {
      const Tally tally = run.tally();
      imported.runs.push_back({run.header.id, tally.total() - tally.pending});
    }
    for (const Run& run : known) {
      if (store_.run_with_uuid(run.header.uuid, Shelf::Deleted)) {
        store_.restore_run(run.header.id);
        imported.notes.push_back(
            fmt::format("Run {} had been deleted. It is restored, with its name and notes.", run.header.id));
      }
      if (gained_source_.contains(run.header.id)) {
        store_.replace_sweep(run.header.id, run.sweep);
      }
      ImportedRun& counts = imported.runs.emplace_back(ImportedRun{run.header.id});
      for (const size_t position : arrived_[run.header.id]) {
        counts.added += int{store_.finish_point(run.header.id, position, run.points[position])};
      }
    }
    for (const Run& run : runs_) {
      std::ranges::move(notes_on_divisions(run), std::back_inserter(imported.notes));
      if (std::ranges::any_of(run.sweep.code, &UserCode::needs_trust)) {
        imported.notes.push_back(fmt::format(
            "Run {} holds code, which is built only if you say that you trust it.", run.header.id));
      }
    }
    return imported;
  }

 private:
  template <typename Action>
  static void at(const std::string& place, Action action) {
    try {
      action();
    } catch (const Ambiguity& doubt) {
      throw Ambiguity(fmt::format("{}: {}", place, doubt.what()), doubt.question);
    } catch (const Json::exception& error) {
      const std::string_view cause = error.what();  // after the library's own "[json.exception...] "
      throw InputError(fmt::format("{}: the JSON is not as mulbench writes it: {:.300}", place,
                                   cause.substr(cause.find(' ') + 1)));
    } catch (const std::exception& error) {
      throw InputError(fmt::format("{}: {}", place, error.what()));
    }
  }

  void read_table(const ImportFile& file, std::string text) {
    if (text.size() > kMaxTableBytes) {
      throw InputError(
          fmt::format("it is larger than the limit of {} MiB for a table", kMaxTableBytes >> 20U));
    }
    const bool typeset = make_plain(text);
    Header header = find_header(text);
    header.typeset = typeset;
    require_readable(text, header.offset, file);
    if (header.line == 0) {
      throw InputError(
          fmt::format("{}, nor a table whose header has the columns study, metric and value, or a column for "
                      "each size. It starts '{:.80}'",
                      kNotOurs, tidied(text.substr(0, 400))));
    }
    std::vector<std::string> notes;
    for (Run& run : runs_in_table(text, header, file, services_, notes)) {
      if (find(run.header.uuid) == nullptr) {  // a known one has the same figures, perhaps in another order
        add_run(std::move(run));
      }
    }
    for (const std::string& note : notes) {
      notes_.push_back(fmt::format("{}: {}", file.path.filename().string(), note));
    }
  }

  void read_json(const std::string& name, std::string_view text) {
    const size_t first = text.find_first_not_of(" \t\r\n");
    if (!Json::accept(text.substr(first, text.find('\n', first) - first))) {
      at(name, [&] { read_document(name, text); });
      return;
    }
    size_t number = 0;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.find('\n', start), text.size());
      const std::string_view line = text.substr(start, end - start);
      const std::string place = fmt::format("{}: line {}", name, ++number);
      if (line.find_first_not_of(" \t\r") != std::string_view::npos) {
        at(place, [&] { read_document(place, line); });
      }
    }
  }

  void read_document(const std::string& place, std::string_view text) {
    Document document(text);
    Json& json = document.json;
    require(!json.contains("verb"),
            "this is a plan. Give it to mulbench-worker, and import what the worker prints");
    if (json.is_array() && !json.empty()) {
      for (const Json& part : json) {
        add_run(document.take_run(part));
      }
    } else if (!json.contains("tag")) {
      add_run(document.take_run(json));
    } else if (json["tag"].contains("plan")) {
      add_run(document.take_run(json["tag"]["plan"]));
    } else {
      replies_.push_back(reply_in(json, place));
    }
  }

  // The run of that UUID as it is known so far, here or in the store.
  Run* find(const std::string& uuid) {
    if (!positions_.contains(uuid)) {
      std::optional<int64_t> id = store_.run_with_uuid(uuid);
      id = id ? id : store_.run_with_uuid(uuid, Shelf::Deleted);
      if (!id) {
        return nullptr;
      }
      positions_[uuid] = runs_.size();
      runs_.push_back(store_.load_run(*id));
    }
    return &runs_[positions_[uuid]];
  }

  void add_run(Run run) {
    // Whatever the file says of itself.
    for (UserCode& code : run.sweep.code) {
      code.imported = true;
      code.path.clear();
      code.hash = code.content.empty() && !code.hash.empty() ? code.hash : hash_of(code);
    }
    if (Run* known = find(run.header.uuid)) {
      add_source(*known, run.sweep.code);
      for (size_t position = 0; position < run.points.size(); ++position) {
        add_result(*known, position, std::move(run.points[position]));
      }
      return;
    }
    run.header.id = 0;
    positions_[run.header.uuid] = runs_.size();
    runs_.push_back(std::move(run));
  }

  void add_source(Run& run, std::span<const UserCode> arrived) {
    for (UserCode& code : run.sweep.code) {
      const auto same = std::ranges::find(arrived, code.hash, &UserCode::hash);
      if (code.content.empty() && same != arrived.end() && !same->content.empty()) {
        code.content = same->content;
        code.includes = same->includes;
        code.options = same->options;
        gained_source_.insert(run.header.id);
      }
    }
  }

  void add_result(Run& run, size_t position, PointResult result) {
    require(position < run.points.size() && run.points[position].point == result.point,
            "it has a point that the run of its UUID does not");
    check_point(run.study, result);
    if (run.points[position].status == Status::Pending && result.status != Status::Pending) {
      run.points[position] = std::move(result);
      arrived_[run.header.id].push_back(position);
    }
  }

  // A newer worker fills in the defaults of axes that the plan's release did not have.
  static void keep_new_axes_as_facts(const StudyDescription& study, PointResult& result) {
    std::erase_if(result.point, [&](const auto& entry) {
      const bool is_new = std::ranges::count(study.axes, entry.first, &Axis::name) == 0;
      if (is_new) {
        result.environment.emplace(entry.first, to_string(entry.second));
      }
      return is_new;
    });
  }

  void apply(Reply& reply) {
    Run* run = find(reply.run);
    require(run != nullptr, "its run is unknown. Import the reply to the plan's first line as well");
    for (size_t index = 0; index < reply.positions.size(); ++index) {
      const size_t position = reply.positions[index];
      if (!reply.error) {
        keep_new_axes_as_facts(run->study, reply.results[index]);
        for (const std::string& metric : drop_unexplained(run->study, reply.results[index])) {
          add_once(notes_,
                   fmt::format("the plan has no metric '{:.80}', so those figures were left out", metric));
        }
      }
      // As in a local run, a request that the worker refused costs its own points and no more.
      add_result(*run, position,
                 reply.error
                     ? PointResult{position < run->points.size() ? run->points[position].point : Point{},
                                   Status::Failed, *reply.error}
                     : std::move(reply.results[index]));
    }
  }

  Store& store_;
  const ImportServices& services_;
  std::vector<Run> runs_;
  std::map<std::string, size_t> positions_;         // in runs_, by UUID
  std::map<int64_t, std::vector<size_t>> arrived_;  // the points that a stored run gains, by its id
  std::set<int64_t> gained_source_;
  std::vector<std::string> notes_;
  std::deque<Reply> replies_;
};

}  // namespace

std::string to_plan(Run run) {
  run.header.uuid = new_uuid();
  std::string plan =
      to_line({{"verb", "studies"},
               {"tag", {{"plan", Json::parse(to_json_document(for_export(run, Source::Included)))}}}}) +
      '\n';
  const Batches batches = pending_batches(run);
  for (const std::vector<Batch>* kind : {&batches.exact, &batches.timed}) {
    for (const Batch& batch : *kind) {
      plan += to_line(planned_request(run, batch)) + '\n';
    }
  }
  return plan;
}

Run read_exported_run(const std::filesystem::path& file) {
  return Importer::read_one_run(file);
}

Imported import_files(std::span<const ImportFile> files, Store& store, const ImportServices& services) {
  Importer importer(store, services);
  for (const ImportFile& file : files) {
    try {
      importer.read(file);
    } catch (Ambiguity& doubt) {
      doubt.question.file = &file - files.data();
      throw;
    }
  }
  return importer.store();
}

}  // namespace mulbench
