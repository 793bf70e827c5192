// Builds a core with this machine's Verilator and C++ compiler.
#include <iterator>
#include <regex>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "engine/cpu/guard.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/fpga_sim/design.h"
#include "engine/plugin/code_build.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"
#include "engine/support/sha256.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

namespace {

namespace fs = std::filesystem;

constexpr std::array kSharedFiles{
    "engine/fpga_sim/simulator.h", "engine/fpga_sim/simulator.cpp", "engine/fpga_sim/verilated_simulator.h",
    "plugins/modmul/core.h",       "plugins/modmul/integer.h",      "plugins/modmul/rtl/verilated_core.h"};

// Width warnings are too common in working code to stop for. An undeclared wire or a bit out of range is a
// slip.
constexpr const char* kVerilatorOptions =
    "--cc --prefix Model --Mdir model --no-timing --assert --quiet-exit -Wno-fatal -Wno-lint -Wno-style "
    "-Wno-UNOPTFLAT "
    "-Wwarn-IMPLICIT -Werror-IMPLICIT -Wwarn-SELRANGE -Werror-SELRANGE --trace --trace-structs --trace-depth "
    "2 "
    "--no-trace-params --timescale-override 1ps/1ps --expand-limit 4 --unroll-count 1024";
constexpr const char* kCompilerOptions =
    "-std=c++20 -O1 -w -shared -fPIC -fvisibility=hidden -pthread -DVL_USER_FATAL -DVL_USER_STOP "
    "-DVL_USER_FINISH "
    "-I. core.cpp -o core.so";

// Left alone, Verilator ends the process at a $stop or a loop that never settles.
constexpr const char* kEntry = R"(
#include "engine/fpga_sim/simulator.cpp"
#include "plugins/modmul/rtl/verilated_core.h"
void vl_fatal(const char* file, int line, const char*, const char* message) {
  throw std::runtime_error((file && *file ? file + (":" + std::to_string(line)) + ": " : "") + message);
}
void vl_stop(const char* file, int line, const char*) { vl_fatal(file, line, "", "the core reached $stop or failed an assertion"); }
void vl_finish(const char* file, int line, const char*) { vl_fatal(file, line, "", "the core reached $finish"); }
extern "C" __attribute__((visibility("default"))) mulbench::modmul::Core* make_core() {
  return new mulbench::modmul::VerilatedCore<Model>;
}
)";

std::string required_tool(const char* name, const char* package) {
  const std::optional<fs::path> path = find_program(name);
  if (!path) {
    throw plugin::Skip(
        fmt::format("this core has to be built, and there is no {}: install the package {}", name, package));
  }
  return path->string();
}

std::string first_line_of(const std::vector<std::string>& command) {
  Tool tool(command, fs::temp_directory_path());
  tool.wait(std::chrono::seconds(20));
  return tool.output().substr(0, tool.output().find('\n'));
}

// From the model's header, which has such lines as VL_INW(&a_i,520,0,17);
void check_ports(const std::string& top, const std::string& header) {
  std::map<std::string, std::string> found;
  const std::regex port(R"(VL_(INOUT|IN|OUT)\w*\(\(?&(\w+)\)?,(\d+),(\d+))");
  for (std::sregex_iterator match(header.begin(), header.end(), port), end; match != end; ++match) {
    found[match->str(2)] = fmt::format("{} of {}", match->str(1) == "OUT" ? "output" : "input",
                                       std::stoi(match->str(3)) - std::stoi(match->str(4)) + 1);
  }
  std::vector<std::string> faults;
  for (const std::string name :
       {"clk_i", "rst_ni", "modulus_valid_i", "modulus_ready_o", "modulus_i", "operand_valid_i",
        "operand_ready_o", "a_i", "b_i", "result_valid_o", "result_ready_i", "result_o", "status_o"}) {
    const int bits = name == "status_o"                                                            ? 10
                     : std::set<std::string>{"modulus_i", "a_i", "b_i", "result_o"}.contains(name) ? kMaxBits
                                                                                                   : 1;
    const std::string wanted = fmt::format("{} of {}", name.ends_with('o') ? "output" : "input", bits);
    const auto entry = found.extract(name);
    if (!entry && name != "status_o") {
      faults.push_back(fmt::format("it lacks the port {}", name));
    } else if (entry && entry.mapped() != wanted) {
      faults.push_back(fmt::format("{} is an {} bits, and must be an {}", name, entry.mapped(), wanted));
    }
  }
  for (const auto& [name, kind] : found) {
    if (!faults.empty() || kind.starts_with("input")) {
      faults.push_back(fmt::format("its port {} is not one of ours", name));
    }
  }
  if (!faults.empty()) {
    throw BuildFailure(fmt::format("{} has the wrong ports: {}", top, joined(faults, "; ")));
  }
}

std::vector<std::string> command_of(const std::string& program, const char* options) {
  std::istringstream words(options);
  std::vector<std::string> command{program};
  std::copy(std::istream_iterator<std::string>(words), {}, std::back_inserter(command));
  return command;
}

void compile(const fpga_sim::Design& design, const CodeBuild& build) {
  std::vector<std::string> compiler = command_of(required_tool("c++", "g++"), kCompilerOptions);
  std::vector<std::string> command = command_of(required_tool("verilator", "verilator"), kVerilatorOptions);
  design.write_sources(build.folder());
  command.insert(command.end(), {"--top-module", design.top});
  for (const auto& [name, value] : design.parameters) {
    command.push_back(fmt::format("-G{}={}", name, value));
  }
  for (const fpga_sim::SourceFile& source : design.sources) {
    command.push_back(source.name);
  }
  build.run_to_build(command);
  check_ports(design.top, build.read("model/Model.h"));

  // One unit reads Verilator's headers only once.
  std::string unit =
      "#include <verilated.cpp>\n#include <verilated_threads.cpp>\n#include <verilated_vcd_c.cpp>\n";
  for (const fs::path& file : fs::directory_iterator(build.folder() / "model")) {
    unit +=
        file.extension() == ".cpp" ? fmt::format("#include \"model/{}\"\n", file.filename().string()) : "";
  }
  write_file(build.folder() / "core.cpp", unit + kEntry);
  for (const char* file : kSharedFiles) {
    make_folder((build.folder() / file).parent_path());
    write_file(build.folder() / file, embedded_file(file));
  }
  const std::string root =
      first_line_of({required_tool("verilator", "verilator"), "--getenv", "VERILATOR_ROOT"});
  compiler.insert(compiler.end(), {"-I" + root + "/include", "-I" + root + "/include/vltstd"});
  build.run_to_build(compiler);
}

std::shared_ptr<void> load_maker(const fpga_sim::Design& design) {
  cpu::require_guards();
  std::string key = design.hash() + installed_verilator() + kVerilatorOptions + kCompilerOptions + kEntry;
  // Machines of different kinds may share a home folder.
  for (const char* question : {"-dumpmachine", "--version"}) {
    key += first_line_of({required_tool("c++", "g++"), question});
  }
  for (const char* file : kSharedFiles) {
    key += embedded_file(file);
  }
  const fs::path cached = cache_directory() / "cores" / (sha256_hex(key) + ".so");
  if (fs::exists(cached)) {
    return cpu::load_function(cached, "make_core");
  }
  const CodeBuild build({.file_name = design.sources.back().name, .content = "0a"});
  compile(design, build);
  try {
    make_folder(cached.parent_path());
    write_file(cached, build.read("core.so"));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is then built again
  }
  return cpu::load_function(build.folder() / "core.so", "make_core");
}

}  // namespace

std::string embedded_file(const std::string& path) {
  static const std::map<std::string_view, std::string_view> kFiles{
#include "rtl_files.inc"
  };
  return std::string(kFiles.at(path));
}

std::string installed_verilator() {
  const std::string version = first_line_of({required_tool("verilator", "verilator"), "--version"});
  return version.substr(0, version.find(' ', version.find(' ') + 1));
}

// A library stays loaded, since its cores' code is in it.
std::unique_ptr<Core> build_core(const fpga_sim::Design& design) {
  static auto& makers = *new std::map<std::string, std::shared_ptr<void>>;
  std::shared_ptr<void>& maker = makers[design.hash()];
  if (!maker) {
    maker = load_maker(design);
  }
  return std::unique_ptr<Core>(reinterpret_cast<Core* (*)()>(maker.get())());
}

}  // namespace mulbench::modmul
