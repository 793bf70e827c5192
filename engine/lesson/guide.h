// The words around a lesson's traces: what it is for, its terms, and what it asks of the student.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace mulbench::lesson {

// A paragraph of a page, a term and its meaning, or a question and its answer.
struct Section {
  std::string heading;
  std::string text;
};

// In both texts, {NAME} is an operand, a result or a counter's last value, and {2:NAME} is the second side's.
struct Question {
  std::string at;  // the title of a key step
  std::string ask;
  std::string answer;
  bool examples_only = false;  // its answer holds for no other operands
};

struct Exercise {
  std::map<std::string, std::vector<std::string>> operands;  // each is drawn from texts, or ranges as "2..9"
  std::string ask;
  std::string answer;
};

// A chart of points that are measured when the lesson is shown.
struct ChartToMeasure {
  std::string title;  // empty if there is no chart
  std::string remark;
  std::string name;                // of one of the study's charts, or empty for its default one
  std::vector<std::string> sweep;  // as AXIS=VALUES, in place of that chart's own
};

}  // namespace mulbench::lesson
