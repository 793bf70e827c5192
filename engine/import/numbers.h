// Numbers as each region writes them: 1,648.5 and 1.648,5 and 1 648,5.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mulbench {

// "12.5 ms" as "12.5" and "ms". Both parts of a tidied cell, and either may be empty.
std::pair<std::string, std::string> number_and_unit(const std::string& cell);

// One file has one decimal mark. The option gives it, or a number that can be read in only one way.
class NumberReader {
 public:
  // `decimal` is "point", "comma" or empty. Where commas part the cells, a point is taken for the mark.
  NumberReader(const std::string& decimal, char separator, bool typeset);

  // To be called with every figure of the file before any is read. Throws InputError if two marks are in use.
  void observe(const std::string& number, size_t line);

  // Empty if the text is no finite number. Both throw Ambiguity if it can be read as two.
  // A count is whole, so in one even a point among commas is in doubt, and a typeset comma is not.
  std::optional<double> read(const std::string& number, size_t line, bool is_count);
  std::optional<int64_t> read_whole(const std::string& number, size_t line);

  // How the first number in doubt was settled by another. Empty if there was none.
  [[nodiscard]] const std::string& note() const { return note_; }

 private:
  double choose(const std::string& number, size_t line, double with_point, double with_comma, bool is_count);

  char mark_ = 0;
  char separator_;
  bool typeset_;
  std::string evidence_;  // empty if the option gave the mark
  std::string note_;
};

}  // namespace mulbench
