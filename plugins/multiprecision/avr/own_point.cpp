#include <sstream>

#include <fmt/core.h>

#include "engine/avr/readings.h"
#include "engine/avr/user_kernel.h"
#include "engine/json.h"
#include "plugins/multiprecision/avr/chip_point.h"

namespace mulbench::multiprecision {
namespace {

// A name of the user's must not meet the Arduino core's. Those that start with __ call in the compiler's
// library, and several files need each other's.
std::string without_globals(const std::string& assembly, bool stands_alone) {
  std::istringstream lines(assembly);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    std::string directive;
    std::string name;
    std::istringstream(line) >> directive >> name;
    const bool hidden =
        stands_alone ? !name.starts_with("__") : name == "main" || name == "setup" || name == "loop";
    const bool exports = (directive == ".global" || directive == ".globl") && hidden &&
                         line.find('$') == std::string::npos;  // which starts another statement
    kept += exports || directive == ".end" ? "" : line + '\n';
  }
  return kept;
}

class OwnPoint : public ChipPoint {
 public:
  OwnPoint(const Point& point, const plugin::OpenOptions& options)
      : ChipPoint(point, options), kernel_(options.code.value(), chip_, shape_, options.seed, modulus_) {
    findings_.remarks.add(kernel_.note_on_chip());
    if (!options.keep_directory.empty()) {
      kernel_.keep(options.keep_directory);
    }
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts = avr::facts_of(avr::flash_of(kernel_.program().image()), openssl::version());
    facts.merge(kernel_.facts());
    return facts;
  }

  SketchKernel for_sketch() override {
    if (kernel_.program().came_linked()) {
      const avr::PlacedKernel moved = kernel_.placed_at({});
      return {{fmt::format("    .text\n    .global {0}\n    .set {0}, . + {1}\n{2}", kKernelSymbol,
                           moved.entry, avr::byte_directives(moved.image.flash.at(0).bytes))},
              flash_bytes(),
              kernel_.signature()};
    }
    std::vector<std::string> files = kernel_.program().assemblies();
    const std::string& own = kernel_.program().entry().name;
    for (std::string& file : files) {
      const bool defines_it = files.size() == 1 || file.find("\n" + own + ":") != std::string::npos;
      file = without_globals(file, files.size() == 1);
      file += defines_it ? fmt::format("\n    .global {}\n", kKernelSymbol) : "";
      file += defines_it && own != kKernelSymbol ? fmt::format("    .set {}, {}\n", kKernelSymbol, own) : "";
    }
    return {files, flash_bytes(), kernel_.signature()};
  }

  Json trace(const Operands& /*operands*/) override {
    throw std::runtime_error("only the study's own strategies have traces");
  }

 private:
  avr::CheckedKernel& checked() override { return kernel_.checked(); }
  [[nodiscard]] avr::CodeMap code_map() const override { return kernel_.code_map(); }
  [[nodiscard]] size_t flash_bytes() const override { return kernel_.flash_bytes(); }
  void explaining(const std::function<void()>& check) override { kernel_.explaining(check); }

  avr::UserKernel kernel_;
};

}  // namespace

std::unique_ptr<ChipPoint> own_point(const Point& point, const plugin::OpenOptions& options) {
  return std::make_unique<OwnPoint>(point, options);
}

}  // namespace mulbench::multiprecision
