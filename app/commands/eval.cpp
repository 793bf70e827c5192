#include <fmt/core.h>

#include "app/commands/code_options.h"
#include "app/commands/commands.h"
#include "engine/client/code_inspection.h"
#include "engine/errors.h"
#include "engine/json.h"
#include "engine/support/line_reader.h"

namespace mulbench {
namespace {

Json parse_input(const std::string& line) {
  if (line.find('\0') != std::string::npos) {
    throw InputError("the line is not UTF-8: is the input UTF-16?");
  }
  if (line.find_first_not_of(" \t\r") == std::string::npos) {
    throw InputError("the line is empty");
  }
  Json input;
  try {
    input = parse_untrusted(line);
  } catch (const Json::parse_error& error) {
    const bool bare_return = line.find('\r') < line.size() - 1;
    throw InputError(
        bare_return
            ? "lines must end in LF or CRLF, not in CR alone"
            : fmt::format("the line is not JSON at column {}. Give one object on each line", error.byte));
  }
  if (!input.is_object()) {
    throw InputError(fmt::format("the line is a JSON {}. Give one object on each line", input.type_name()));
  }
  return input;
}

}  // namespace

ExitStatus eval_command(Context& context) {
  const auto [sweep, point] = named_point(context, "eval");
  Json request{{"verb", "eval"}, {"study", sweep.study}, {"point", encode(point)}};
  if (const UserCode* code = code_at(sweep.code, point)) {
    request["code"] = code_to_build(*code);
  }
  WorkerClient worker(context.workers);
  ExitStatus status = kSuccess;
  for (std::string line; read_line(stdin, line, "a line of standard input");) {
    Json output;
    try {
      request["input"] = parse_input(line);
      output = worker.ask(request, Seconds(context.options.time_limit)).at("output");
    } catch (const std::exception& error) {
      output = {{"error", error.what()}};
      status = kFailure;
    }
    write_output(to_line(output) + '\n');
  }
  if (std::ferror(stdin) != 0) {
    throw InputError("cannot read standard input: " + std::generic_category().message(errno));
  }
  return status;
}

}  // namespace mulbench
