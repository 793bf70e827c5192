// Reads the rows of a table, ours or a user's, and checks each against its study.
#pragma once

#include "engine/description.h"
#include "engine/import/numbers.h"
#include "engine/import/records.h"
#include "engine/import/request.h"

namespace mulbench {

struct Row {
  size_t line = 0;
  const StudyDescription* study = nullptr;
  std::string run;     // in our own CSV
  std::string source;  // as the row gives it
  PointResult result;  // with one measurement, or with none if it is not ok
};

// Errors are InputError or Ambiguity, and name the line.
class RowReader {
 public:
  // `text` starts at the header. Remarks on how it was read go to `notes`.
  RowReader(std::string_view text, const Header& header, const ImportFile& file,
            const ImportServices& services, std::vector<std::string>& notes);

  // Empty at the end.
  std::optional<Row> next();

 private:
  bool next_record(RecordReader& records);
  bool next_value(RecordReader& records);
  [[nodiscard]] bool holds_data() const;
  void check_shape() const;
  [[nodiscard]] std::string cell(std::string_view column) const;
  [[nodiscard]] std::string free_text(std::optional<size_t> column) const;
  void note_once(const std::string& topic, const std::string& note);

  // From the row's cell, or else from the option. Throws Ambiguity, with the answers, if there is neither.
  [[nodiscard]] std::string cell_or_option(
      const char* column, std::string ImportFile::* option,
      const std::function<std::vector<Question::Answer>()>& answers) const;
  void check_split_number(const std::vector<const Axis*>& axes) const;
  void check_stray_unit(const std::vector<const Axis*>& axes) const;

  Row read_row();
  const std::vector<const Axis*>& axes_by_column(const StudyDescription& study);
  Point read_point(const StudyDescription& study);
  Value read_coordinate(const Axis& axis, size_t column);
  std::string strategy_named(const Axis& axis, const std::string& name);
  void ask_for_unit(const Metric& metric) const;
  std::optional<double> read_figure(const char* column, const Metric& metric);
  void read_measurement(const StudyDescription& study, PointResult& result);

  const Header& header_;
  const ImportFile& file_;
  const ImportServices& services_;
  std::vector<std::string>& notes_;
  bool is_ours_;  // our own CSV keeps its origins, and its text to the letter
  NumberReader numbers_;
  RecordReader records_;
  Record record_;
  std::vector<size_t> values_left_;  // the row's columns of values, with the current one last
  std::map<const StudyDescription*, std::vector<const Axis*>> axes_;
  std::map<std::string, std::string> new_strategies_;  // the first spelling of each
  std::set<std::string> noted_;
};

}  // namespace mulbench
