#include "app/lab/text_export.h"

#include <algorithm>

#include <QFile>
#include <QTemporaryDir>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/report/report.h"
#include "engine/report/summary.h"
#include "engine/run/run_export.h"

namespace mulbench {
namespace {

std::string extension_of(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

std::string report_of(std::span<const Run* const> runs, const ChartSpec& spec,
                      const decltype(Graphics::export_chart)& draw, bool grey) {
  constexpr uintmax_t kMaxPictureBytes = 1U << 30U;
  const QTemporaryDir folder;
  if (!folder.isValid()) {
    throw InputError("cannot make a temporary folder for the charts: " + folder.errorString().toStdString());
  }
  const std::filesystem::path file = QFile::encodeName(folder.filePath("chart.svg")).toStdString();
  return to_html_report(runs, spec, [&](const ChartData& chart, const ChartSpec& each) {
    draw(chart, each, {.width = 920, .height = 560, .grey = grey}, file);
    return read_bytes(file, kMaxPictureBytes);
  });
}

}  // namespace

FileKind kind_of_export(const std::filesystem::path& file) {
  static const std::map<std::string, FileKind> kKinds{
      {".png", FileKind::Picture},  {".svg", FileKind::Picture}, {".pdf", FileKind::Picture},
      {".tikz", FileKind::Picture}, {".pgf", FileKind::Picture}, {".csv", FileKind::Data},
      {".json", FileKind::Data},    {".md", FileKind::Table},    {".tex", FileKind::Table},
      {".bib", FileKind::Table},    {".html", FileKind::Report}};
  const auto found = kKinds.find(extension_of(file));
  if (found == kKinds.end()) {
    throw UsageError("cannot export to " + file.string() +
                     ": the name must end in .png, .svg, .pdf, .tikz, .csv, .json, .md, .tex, .bib or .html");
  }
  return found->second;
}

std::string exported_text(const std::filesystem::path& file, std::span<const Run* const> runs,
                          const ChartSpec& spec, const decltype(Graphics::export_chart)& draw, bool grey) {
  const std::string extension = extension_of(file);
  if (kind_of_export(file) == FileKind::Data) {
    return extension == ".csv" ? to_csv(long_table(runs)) : to_json_document(runs);
  }
  if (extension == ".html") {
    return report_of(runs, spec, draw, grey);
  }
  const Summary summary = summarise_chart(runs, build_chart(runs, spec), spec);
  if (extension != ".bib") {
    return extension == ".md" ? to_markdown(summary) : to_latex(summary);
  }
  if (summary.papers.empty()) {
    throw InputError("the chart shows no paper's figures, so there is nothing to cite");
  }
  return to_bibtex(summary.papers);
}

}  // namespace mulbench
