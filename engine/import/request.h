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
  std::string decimal = {};   // "point" or "comma"
  std::string encoding = {};  // as iconv names it
};

struct ImportServices {
  // Called only for a table, since loading the studies takes time and JSON carries its own.
  std::function<const Catalog&()> catalog;
  // Unicode's composed form, so that an accent stored as a character of its own makes no second name.
  std::function<std::string(const std::string&)> compose = [](const std::string& text) { return text; };
};

struct Question {
  struct Answer {
    std::string value;   // of the setting
    std::string label;   // "Korean (cp949)"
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
