#include <algorithm>

#include "engine/report/latex_text.h"
#include "engine/report/summary.h"
#include "engine/support/lists.h"
#include "engine/support/text.h"

namespace mulbench {
namespace {

// In \small type.
constexpr size_t kLettersAcrossColumn = 60;
constexpr size_t kLettersAcrossPage = 100;
constexpr size_t kLinesInFloat = 36;

std::string key_of(std::string name) {
  std::ranges::replace_if(
      name,
      [](unsigned char letter) { return letter > 0x7f || (std::isalnum(letter) == 0 && letter != '_'); },
      '-');
  return name;
}

std::string heading_lines(const Summary& summary, const Summary::Block& block) {
  std::string text;
  if (!summary.column_heading.empty()) {
    text = fmt::format(" & & \\multicolumn{{{}}}{{c}}{{{}}} \\\\\n\\cmidrule(l){{3-{}}}\n",
                       block.end - block.first, latex_escaped(summary.column_heading),
                       block.end - block.first + 2);
  }
  text += latex_escaped(summary.row_heading) + " & Origin";
  for (size_t column = block.first; column < block.end; ++column) {
    text += " & " + latex_escaped(summary.columns[column]);
  }
  return text + " \\\\\n\\midrule\n";
}

std::string row_line(const Summary::Row& row, const Summary::Block& block) {
  std::string text =
      latex_escaped(row.label) + (row.paper.empty() ? "" : "~\\cite{" + key_of(row.paper) + '}');
  text += fmt::format(" & {}", to_string(row.origin));
  for (size_t column = block.first; column < block.end; ++column) {
    text += " & " + latex_escaped(row.text_at(column));
  }
  return text + " \\\\\n";
}

// The rows of each float. Blocks stand one below another, and a float ends when its page is full.
std::vector<std::string> float_bodies(const Summary& summary, const std::vector<Summary::Block>& blocks) {
  constexpr size_t kHeadingLines = 3;
  std::vector<std::string> bodies(1);
  size_t lines = 0;
  for (const Summary::Block& block : blocks) {
    for (size_t index = 0; index < block.rows.size(); ++index, ++lines) {
      const size_t needed = index == 0 ? kHeadingLines + block.rows.size() : 1;
      if (lines > 0 && lines + needed > kLinesInFloat) {
        bodies.emplace_back();
        lines = 0;
      }
      if (index == 0 || lines == 0) {
        bodies.back() += (lines == 0 ? "" : "\\midrule\n") + heading_lines(summary, block);
        lines += kHeadingLines;
      } else if (block.rows[index]->kind != block.rows[index - 1]->kind) {
        bodies.back() += "\\addlinespace\n";
      }
      bodies.back() += row_line(*block.rows[index], block);
    }
  }
  return bodies;
}

std::string floats(const Summary& summary) {
  const std::vector<Summary::Block> blocks = summary.blocks(kLettersAcrossPage);
  const std::vector<std::string> bodies = float_bodies(summary, blocks);
  const char* environment = blocks[0].letters > kLettersAcrossColumn ? "table*" : "table";
  const std::vector<std::string>& notes = summary.notes;
  std::string text;
  for (const std::string& body : bodies) {
    const bool is_first = &body == &bodies.front();
    text += fmt::format(R"({}\begin{{{}}}[!tp]
\centering\small
\caption{{{}{}}}
\smallskip
\sbox0{{\begin{{tabular}}{{@{{}}ll{}@{{}}}}
\toprule
{}\bottomrule
\end{{tabular}}}}
\ifdim\wd0>\linewidth\resizebox{{\linewidth}}{{!}}{{\usebox0}}\else\usebox0\fi
)",
                        is_first ? "" : "\\clearpage\n", environment, latex_escaped(summary.caption),
                        is_first ? "" : " (Continued.)", std::string(blocks[0].end, 'r'), body);
    if (&body == &bodies.back() && !notes.empty()) {
      text += fmt::format("\\par\\smallskip\n\\parbox{{\\linewidth}}{{\\footnotesize\\raggedright {}}}\n",
                          latex_escaped(joined(notes, " ")));
    }
    text += fmt::format("\\end{{{}}}\n", environment);
  }
  return text;
}

}  // namespace

std::string to_latex_floats(const Summary& summary) {
  const std::string body = floats(summary);
  return macros_for(body) + body;
}

std::string to_latex(const Summary& summary) {
  std::string text = latex_opening("booktabs,graphicx");
  if (summary.papers.empty()) {
    text += "\\def\\mulbenchend{\\end{document}}\n";
  } else {
    text +=
        "% The entries for your own bibliography:\n\\begin{filecontents*}[overwrite]{mulbench-papers.bib}\n" +
        to_bibtex(summary.papers) +
        "\\end{filecontents*}\n"
        "\\def\\mulbenchend{\\bibliographystyle{plain}\\bibliography{mulbench-papers}\\end{document}}\n";
  }
  return text + "\\begin{document}\n\\fi\n\n" + to_latex_floats(summary) + "\n\\mulbenchend\n";
}

std::string to_bibtex(std::span<const Paper> papers) {
  std::vector<std::string> entries;
  for (const Paper& paper : papers) {
    const std::string entry = paper.bibtex.substr(0, paper.bibtex.find_last_not_of(" \r\n") + 1);
    if (!entry.empty()) {
      entries.push_back(entry + '\n');
      continue;
    }
    const std::string note = latex_escaped(paper.citation);
    if (const std::string macros = macros_for(note); !macros.empty()) {
      add_once(entries, fmt::format("@preamble{{{{{}}}}}\n", macros.substr(0, macros.size() - 1)));
    }
    entries.push_back(
        fmt::format("@misc{{{0},\n  key = {{{0}}},\n  note = {{{1}}}\n}}\n", key_of(paper.id), note));
  }
  return joined(entries, "\n");
}

}  // namespace mulbench
