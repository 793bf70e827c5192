#include "engine/report/html.h"

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/support/text.h"

namespace mulbench::html {
namespace {

// The policy makes a browser refuse any script and any request.
constexpr const char* kHead = R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="only light">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
body { max-width: 920px; margin: 32px auto; padding: 0 20px; color: #1c2128; background: #fff;
       font: 15px/1.5 system-ui, "Segoe UI", "DejaVu Sans", sans-serif; overflow-wrap: break-word; }
h1 { font-size: 27px; line-height: 1.2; margin: 0 0 6px; }
h2 { font-size: 20px; margin: 38px 0 10px; padding-bottom: 4px; border-bottom: 1px solid #d0d7de; }
h3 { font-size: 16px; margin: 26px 0 8px; }
h2, h3 { page-break-after: avoid; }
p, ul { margin: 8px 0; }
a { color: #0b62b0; text-decoration: none; }
nav a { margin-right: 16px; }
figure { margin: 12px 0; }
figure, tr, pre { page-break-inside: avoid; }
figure svg { display: block; max-width: 100%; height: auto; }
.scroll { overflow-x: auto; margin: 10px 0; }
table { border-collapse: collapse; font-size: 13px; border-top: 2px solid #1c2128; border-bottom: 2px solid #1c2128; }
th, td { padding: 3px 9px; text-align: left; vertical-align: top; }
thead tr:last-child th, th.across { border-bottom: 1px solid #1c2128; }
th.across { text-align: center; }
.group td, .wide td { border-top: 1px solid #d0d7de; }
.wide { width: 100%; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.muted { color: #57606a; }
.small { font-size: 13px; }
.notes { white-space: pre-wrap; border-left: 3px solid #d0d7de; padding-left: 12px; }
.agrees, .differs { font-weight: bold; white-space: nowrap; }
.fitted { color: #7d4e00; white-space: nowrap; }
.agrees { color: #116329; }
.differs { color: #a4261d; }
pre { font: 12px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; background: #f6f8fa; padding: 10px 12px;
      white-space: pre-wrap; }
@media print { body { margin: 0; max-width: none; font-size: 12px; } nav { display: none; }
               table, .small { font-size: 10px; } .scroll { overflow: visible; } }
</style>
)";

void replace_all(std::string& in, const std::string& from, const std::string& to) {
  std::string replaced;
  size_t done = 0;
  for (size_t at = 0; (at = in.find(from, done)) != std::string::npos; done = at + from.size()) {
    replaced.append(in, done, at - done).append(to);
  }
  in = replaced.append(in, done);
}

Markup heading_rows(const Summary& summary, const Summary::Block& block) {
  Markup rows;
  if (!summary.column_heading.empty()) {
    const std::string across = fmt::format(R"(th class="across" colspan="{}")", block.end - block.first);
    rows = element("tr", element(R"(td colspan="2")", "") + element(across, summary.column_heading));
  }
  Markup cells = element("th", summary.row_heading) + element("th", "Origin");
  for (size_t column = block.first; column < block.end; ++column) {
    cells += element(R"(th class="number")", summary.columns[column]);
  }
  return rows + element("tr", cells);
}

}  // namespace

Markup text(std::string_view plain) {
  static const std::map<char32_t, std::string_view> kEntities{
      {'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}, {'"', "&quot;"}, {U'\ufffd', "\ufffd"}};
  Markup markup;
  while (!plain.empty()) {
    const Letter letter = first_letter(plain);
    plain.remove_prefix(letter.bytes.size());
    const auto entity = kEntities.find(letter.code);
    const bool is_control = letter.code < ' ' && letter.code != '\n';
    markup.source += entity != kEntities.end() ? entity->second : is_control ? " " : letter.bytes;
  }
  return markup;
}

Markup element(std::string_view tag, const Markup& content) {
  const std::string_view name = tag.substr(0, tag.find(' '));
  const bool in_line = name == "td" || name == "th" || name == "a" || name == "span";
  return {fmt::format("<{}>{}</{}>{}", tag, content.source, name, in_line ? "" : "\n")};
}

Markup element(std::string_view tag, std::string_view plain) {
  return element(tag, text(plain));
}

Markup tables(const Summary& summary, size_t letters) {
  Markup all;
  for (const Summary::Block& block : summary.blocks(letters)) {
    Markup rows;
    SeriesKind kind = block.rows.front()->kind;
    for (const Summary::Row* row : block.rows) {
      Markup cells = element("td", row->label) + element(R"(td class="muted")", to_string(row->origin));
      for (size_t column = block.first; column < block.end; ++column) {
        cells += element(R"(td class="number")", row->text_at(column));
      }
      rows += element(row->kind == kind ? "tr" : R"(tr class="group")", cells);
      kind = row->kind;
    }
    all += element(R"(div class="scroll")",
                   element("table", element("thead", heading_rows(summary, block)) + element("tbody", rows)));
  }
  return all;
}

Markup to_paste(const Table& table) {
  Markup rows;
  const auto add_row = [&](const char* tag, const auto& cells) {
    Markup row;
    for (const auto& cell : cells) {
      row += element(tag, guarded_text(cell));
    }
    rows += element("tr", row);
  };
  add_row("th", table.columns);
  for (const std::vector<Cell>& cells : table.rows) {
    add_row("td", cells);
  }
  return Markup{R"(<meta charset="utf-8">)"} + element("table", rows);
}

Markup inline_svg(std::string svg, const std::string& id, std::string_view description) {
  const size_t start = svg.find("<svg");
  const size_t box = svg.find("viewBox=\"", start);
  const size_t content = svg.find('>', box);
  if (content == std::string::npos) {
    throw InputError("a chart could not be drawn as SVG");
  }
  // The file's own root tag has a size in millimetres, and namespaces that HTML does not need.
  const size_t numbers = svg.find('"', box) + 1;
  const std::string view = svg.substr(numbers, svg.find('"', numbers) - numbers);
  const size_t height = view.rfind(' ');
  const size_t width = view.rfind(' ', height - 1);
  svg.erase(0, content + 1);
  for (const std::string reference : {" id=\"", "=\"url(#", "href=\"#"}) {
    replace_all(svg, reference, reference + id + '-');
  }
  return {fmt::format(R"(<svg viewBox="{}" width="{}" height="{}" role="img" aria-label="{}">{})", view,
                      view.substr(width + 1, height - width - 1), view.substr(height + 1),
                      text(description).source, svg)};
}

Markup page(std::string_view title, const Markup& body) {
  return Markup{"<!DOCTYPE html>\n"} +
         element(R"(html lang="en")",
                 element("head", Markup{kHead} + element("title", title)) + element("body", body));
}

}  // namespace mulbench::html
