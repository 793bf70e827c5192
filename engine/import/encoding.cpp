#include "engine/import/encoding.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/import/cell_text.h"
#include "engine/import/records.h"
#include "engine/import/request.h"
#include "engine/import/system.h"
#include "engine/utf8.h"

namespace mulbench {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  const char* meaning;
};

constexpr const char* kWorkbook = "a workbook or an archive. Save its table as CSV, and import that";
constexpr std::array<Signature, 7> kNotText{
    {{"PK\3\4", kWorkbook},
     {"\xd0\xcf\x11\xe0", kWorkbook},
     {"\x1f\x8b", "compressed. Unpack it first"},
     {"%PDF", "a PDF. Copy its table into a spreadsheet, and save that as CSV"},
     {"\x89PNG", "a picture"},
     {"\177ELF", "a program. `mulbench run --kernel` measures one"},
     {"SQLite format 3", "a database. Export its runs as JSON, and import that"}}};

constexpr std::array<Signature, 5> kMarks{{{"\xef\xbb\xbf", ""},
                                           {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                           {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                           {"\xff\xfe", "UTF-16LE"},
                                           {"\xfe\xff", "UTF-16BE"}}};

// What spreadsheets save as plain CSV in each region.
constexpr std::array<std::pair<const char*, const char*>, 10> kCodePages{
    {{"windows-1252", "Western European"},
     {"cp949", "Korean"},
     {"cp932", "Japanese"},
     {"gb18030", "Simplified Chinese"},
     {"big5", "Traditional Chinese"},
     {"windows-1250", "Central European"},
     {"windows-1251", "Cyrillic"},
     {"windows-1253", "Greek"},
     {"windows-1254", "Turkish"},
     {"macintosh", "Old Mac"}}};

// Tables and JSON are mostly ASCII, which in UTF-16 has every other byte zero.
std::string unmarked_utf16(std::string_view bytes) {
  const size_t units = std::min<size_t>(bytes.size() / 2, 512);
  std::array<size_t, 2> zeros{};
  for (size_t at = 0; at < 2 * units; ++at) {
    zeros[at % 2] += size_t{bytes[at] == 0};
  }
  if (2 * std::ranges::max(zeros) <= units || 10 * std::ranges::min(zeros) > units) {
    return "";
  }
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

std::string converted(std::string_view bytes, const std::string& encoding) {
  Conversion conversion = convert_to_utf8(bytes, encoding);
  if (!conversion.complete) {
    refuse_line(1 + count_line_ends(conversion.text), "it has bytes that are not " + encoding + " text");
  }
  return std::move(conversion.text);
}

// The cell around the byte, or as much of it as makes a sample. No code page has these ends inside a letter.
std::string_view cell_around(std::string_view text, size_t at) {
  constexpr std::string_view kEnds = ",;\t\r\n\"";
  constexpr size_t kReach = 20;
  const size_t start = std::max(text.find_last_of(kEnds, at) + 1, at - std::min(at, kReach));
  return text.substr(start, std::min(text.find_first_of(kEnds, at), at + kReach) - start);
}

}  // namespace

void check_encoding_name(const std::string& encoding) {
  if (!encoding.empty() && !convert_to_utf8("", encoding).known) {
    throw UsageError(fmt::format(
        "unknown encoding '{:.80}'. `iconv -l` lists them: windows-1252, cp949 and so on", encoding));
  }
}

std::string decoded(std::string bytes, const std::string& encoding) {
  for (const auto& [start, what] : kNotText) {
    if (bytes.starts_with(start)) {
      throw InputError(fmt::format("it is {}", what));
    }
  }
  std::string source = unmarked_utf16(bytes);
  const auto* mark =
      std::ranges::find_if(kMarks, [&](const Signature& each) { return bytes.starts_with(each.bytes); });
  if (mark != kMarks.end()) {
    bytes.erase(0, mark->bytes.size());
    source = mark->meaning;
  }
  source = source.empty() ? encoding : source;
  return source.empty() ? std::move(bytes) : converted(bytes, source);
}

void require_utf8(std::string_view text, size_t start) {
  size_t at = start;
  while (at < text.size()) {
    const Letter letter = first_letter(text.substr(at));
    if (!letter.valid) {
      break;
    }
    at += letter.bytes.size();
  }
  if (at == text.size()) {
    return;
  }
  Question question{1 + count_line_ends(text.substr(0, at)), "The text is not UTF-8. Which code page is it?",
                    &ImportFile::encoding};
  std::string readings;
  for (const auto& [name, region] : kCodePages) {
    if (convert_to_utf8(text, name).complete) {
      const std::string sample = tidied(convert_to_utf8(cell_around(text, at), name).text);
      question.answers.push_back({name, fmt::format("{} ({})", region, name), sample});
      readings += fmt::format("\n  --encoding {:<12}  reads '{}' ({})", name, sample, region);
    }
  }
  throw Ambiguity(
      fmt::format("line {}: the text is not UTF-8. Name its code page with --encoding, or save it as UTF-8{}",
                  question.line, readings),
      question);
}

}  // namespace mulbench
