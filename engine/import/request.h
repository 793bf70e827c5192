// What an import is given, and the question that it may come back with.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/errors.h"

namespace mulbench {

struct Catalog;

// An empty setting is worked out from the file, or asked for.
struct ImportFile {
  std::filesystem::path path;
  std::string decimal = {};        // "point" or "comma"
  std::string encoding = "UTF-8";  // unless a byte-order mark says otherwise
  // For a table that has no such column.
  std::string study = {};
  std::string metric = {};
  std::string unit = {};
};

struct ImportServices {
  // Called only for a table, since loading the studies takes time and JSON carries its own.
  std::function<const Catalog&()> catalog;
};

struct Question {
  struct Answer {
    std::string value;   // of the setting
    std::string label;   // "Decimal comma"
    std::string effect;  // what the text in doubt then reads
  };

  size_t line = 0;
  std::string text;
  std::string ImportFile::* setting = nullptr;
  std::vector<Answer> answers = {};
  size_t file = 0;  // its position among the files
};

// A file can be read in more than one way. The message says which option settles it.
class Ambiguity : public InputError {
 public:
  Ambiguity(const std::string& message, Question asked) : InputError(message), question(std::move(asked)) {}

  Question question;
};

}  // namespace mulbench
