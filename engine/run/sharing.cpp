#include "engine/run/sharing.h"

#include <algorithm>

#include "engine/run/provenance.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench {
namespace {

// Where the next absolute path starts: after a space, a quote or an option, as in -I/home.
size_t find_path(std::string_view text, size_t from) {
  constexpr std::string_view kBefore = " \t\n\"'`(<=,;";
  for (size_t at = text.find_first_of("/\\", from); at != std::string_view::npos;
       at = text.find_first_of("/\\", at + 1)) {
    const size_t start =
        at >= 2 && text[at - 1] == ':' && std::isalpha(static_cast<unsigned char>(text[at - 2])) != 0 ? at - 2
                                                                                                      : at;
    const size_t word = start == 0 ? 0 : text.find_last_of(kBefore, start - 1) + 1;
    if (word == start || text[word] == '-') {
      return start;
    }
  }
  return std::string_view::npos;
}

// A folder's name may have spaces, so a path goes on to the last slash before the end of its clause.
void drop_folders(std::string& text) {
  for (size_t start = find_path(text, 0); start != std::string::npos; start = find_path(text, start + 1)) {
    size_t end = text.find_first_of("\n\"`:;", start + 2);
    for (const char* next : {" /", " -", "' ", ", "}) {
      end = std::min(end, text.find(next, start));
    }
    const size_t last = text.find_last_of("/\\", end);
    if (last > start && text[start + 1] != ' ') {
      text.erase(start, last + 1 - start);
    }
  }
}

}  // namespace

Run for_export(Run run, Source source) {
  for (UserCode& code : run.sweep.code) {
    code.path.clear();
    if (source == Source::Withheld) {
      code.content.clear();
      code.includes.clear();
      code.options.include_folders.clear();
      code.options.links.clear();
    }
  }
  for (Requirement& requirement : run.study.requirements) {
    drop_folders(requirement.detail);
  }
  for (PointResult& result : run.points) {
    if (is_from_a_table(result)) {
      continue;  // its text is the user's own
    }
    // After the first line come the compiler's messages, which quote the source.
    if (source == Source::Withheld && result.status == Status::Failed &&
        code_at(run.sweep.code, result.point) != nullptr) {
      result.detail.erase(std::min(result.detail.find(":\n"), result.detail.size()));
    }
    drop_folders(result.detail);
    for (Facts* facts : {&result.evidence, &result.environment}) {
      for (auto& [name, value] : *facts) {
        drop_folders(value);
      }
    }
  }
  return run;
}

}  // namespace mulbench
