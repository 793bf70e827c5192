#include "engine/report/latex_text.h"

#include <map>

#include <fmt/format.h>

#include "engine/support/text.h"

namespace mulbench {

namespace {

// pdfLaTeX would stop at a letter that it has no font for, so there it is printed as its code.
constexpr const char* kLetterMacro =
    R"(\providecommand\mulbenchletter[2]{\ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname)"
    R"({\fontencoding{T1}\selectfont#1}\else[U+#2]\fi\fi})";

// Each works in the default font encoding, which is all that a paper can be assumed to have.
const std::map<char32_t, std::string_view> kSpellings{
    {'\\', "\\textbackslash{}"},
    {'~', "\\textasciitilde{}"},
    {'^', "\\textasciicircum{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'{', "\\textbraceleft{}"},
    {'}', "\\textbraceright{}"},
    {'&', "\\&"},
    {'%', "\\%"},
    {'$', "\\$"},
    {'#', "\\#"},
    {'_', "\\_"},
    {'[', "{[}"},  // after \\ these two would be its options
    {'*', "{*}"},
    {'`', "{`}"},
    {U'\u202f', "\\,"},
    {U'±', "$\\pm$"},
    {U'µ', "$\\mu$"},
    {U'×', "$\\times$"},
    {U'·', "$\\cdot$"},
    {U'−', "$-$"},
    {U'–', "--"},
    {U'…', "\\dots{}"},
    {U'▲', "$\\uparrow$"},
    {U'▼', "$\\downarrow$"},
    {U'▶', "$\\rightarrow$"},
    {U'◀', "$\\leftarrow$"},
    {U'\ufffd', "?"}};

}  // namespace

std::string latex_escaped(std::string_view text) {
  std::string safe;
  for (char32_t previous = ' '; !text.empty();) {
    const Letter letter = first_letter(text);
    text.remove_prefix(letter.bytes.size());
    if (const auto found = kSpellings.find(letter.code); found != kSpellings.end()) {
      safe += found->second;
    } else if (letter.code == '"') {
      safe += previous == ' ' || previous == '(' ? "``" : "''";
    } else if (letter.code < ' ' || (letter.code >= 0x7f && letter.code <= 0xa0)) {
      safe += ' ';
    } else if (letter.code > 0x7f) {
      safe += fmt::format("\\protect\\mulbenchletter{{{}}}{{{:04X}}}", letter.bytes,
                          static_cast<uint32_t>(letter.code));
    } else {
      const bool would_join = letter.code == previous && (previous == '-' || previous == ',');
      safe.append(would_join ? "{}" : "").append(letter.bytes);
    }
    previous = letter.code;
  }
  return safe;
}

std::string macros_for(const std::string& latex) {
  return latex.find("\\mulbenchletter") == std::string::npos ? "" : std::string(kLetterMacro) + '\n';
}

// \@nodocument is \relax once a document has begun, which tells a file whether it is being \input.
std::string latex_opening(std::string_view packages) {
  return fmt::format(
      R"(% Made by mulbench. \input this file in a paper that has \usepackage{{{0}}}, or compile it on its own.
\expandafter\ifx\csname @nodocument\endcsname\relax
\def\mulbenchend{{}}
\else
\documentclass{{article}}
\IfFileExists{{lmodern.sty}}{{\usepackage[T1]{{fontenc}}\usepackage{{lmodern}}}}{{}}
\usepackage[margin=2cm]{{geometry}}
\usepackage{{{0}}}
\makeatletter\setlength\@fptop{{0pt}}\makeatother
)",
      packages);
}

}  // namespace mulbench
