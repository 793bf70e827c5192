#include "plugins/multiprecision/avr/sketch.h"

#include <array>

#include <fmt/format.h>

#include "engine/avr/checked_kernel.h"
#include "engine/plugin/study.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {
namespace {

constexpr std::string_view kSketch =
#include "avr/sketch.ino.inc"
    ;

// The sketch's own code with the Arduino core, and the largest boot loader of the usual boards.
constexpr size_t kOtherFlashBytes = 3072 + 2048;

constexpr std::string_view kEmptyFunction = R"(; The sketch times this too, to learn what a timed call costs.
    .section .text.mulbench_nothing,"ax",@progbits
    .global mulbench_nothing
mulbench_nothing:
    ret

    .text
)";

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) {
    return text;
  }
  std::string cell = "\"";
  for (const char letter : text) {
    cell += letter == '"' ? std::string("\"\"") : std::string(1, letter);
  }
  return cell + '"';
}

std::string c_string(const std::string& text) {
  std::string literal = "\"";
  for (const unsigned char letter : text) {
    const bool plain = letter >= ' ' && letter < 0x7f && letter != '"' && letter != '\\' && letter != '?';
    literal += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03o}", letter);
  }
  return literal + '"';
}

std::string c_rows(const Bytes& bytes) {
  constexpr size_t kPerRow = 16;
  std::string rows;
  for (size_t at = 0; at < bytes.size(); at += kPerRow) {
    rows += fmt::format("  {:#04x},\n",
                        fmt::join(std::span(bytes).subspan(at, std::min(kPerRow, bytes.size() - at)), ", "));
  }
  return rows;
}

// avr-gcc's macro for the chip: __AVR_ATmega328P__
std::string macro_of(const avr::Chip& chip) {
  std::string model(chip.name.substr(std::string_view("atmega").size()));
  for (char& letter : model) {
    letter = static_cast<char>(std::toupper(letter));
  }
  return "__AVR_ATmega" + model + "__";
}

// Each is passed as 16 bits, which is how avr-gcc passes a pointer and anything narrower.
std::string arguments_macros(const Signature& signature, Shape shape) {
  std::vector<std::string> values;
  for (const Argument argument : signature.arguments) {
    const std::array<const char*, 5> given{"result", "operands[0]",
                                           shape.is_square() ? "operands[0]" : "operands[1]", "operands[2]",
                                           "minus_inverse"};
    values.push_back(argument < Argument::ByteCount
                         ? fmt::format("uint16_t({})", given.at(static_cast<size_t>(argument)))
                         : std::to_string(signature.count_for(argument, shape.bytes)));
  }
  return fmt::format("#define KERNEL_PARAMETERS {}\n#define KERNEL_ARGUMENTS {}\n",
                     fmt::join(std::vector<std::string>(values.size(), "uint16_t"), ", "),
                     fmt::join(values, ", "));
}

}  // namespace

std::map<std::string, std::string> sketch_files(const StudyDescription& study, const Point& point,
                                                uint64_t seed, const SketchKernel& kernel) {
  const avr::Chip& chip = avr::chip_named(plugin::name_at(point, "target"));
  if (chip.xmega) {
    throw std::runtime_error("an XMEGA has no Timer1: use target=atmega328p, atmega2560 or atmega128");
  }
  const Shape shape = shape_at(point);
  const std::vector<Operands> inputs = measured_operands(shape, seed, modulus_at(point));
  const size_t operand_count = avr::plain_signature(shape).arguments.size() - 1;
  const size_t needed = kernel.flash_bytes +
                        inputs.size() * (operand_count * shape.bytes + shape.result_bytes()) +
                        kOtherFlashBytes;
  if (needed > chip.flash_bytes) {
    throw std::runtime_error(
        fmt::format("with its inputs and a boot loader the sketch needs about {} bytes of flash, and the {} "
                    "has {}: use fewer bits or a larger target",
                    needed, chip.name, chip.flash_bytes));
  }

  std::string columns = "study";
  std::string cells = study.id;
  for (const Axis& axis : study.axes) {
    if (point.contains(axis.name)) {
      columns += "," + axis.name;
      cells += "," + csv_cell(to_string(point.at(axis.name)));
    }
  }
  std::string header = fmt::format(
      "// The point that this sketch measures, written by mulbench with seed {}.\n\n"
      "#ifndef {}\n"
      "#error \"This sketch is for the {}. Make it again with your board's chip as its target.\"\n"
      "#endif\n\n"
      "#define POINT_COLUMNS {}\n#define POINT_CELLS {}\n{}\n"
      "const uint16_t kBytes = {};\nconst uint16_t kResultBytes = {};\nconst uint8_t kOperandCount = {};\n"
      "const uint8_t kInputCount = {};\n\n"
      "// For each input: {}, and the product that OpenSSL gives. All are little-endian.\n"
      "const uint8_t kInputs[] PROGMEM = {{\n",
      seed, macro_of(chip), chip.name, c_string(columns), c_string(cells),
      arguments_macros(kernel.signature, shape), shape.bytes, shape.result_bytes(), operand_count,
      inputs.size(),
      shape.is_square()     ? "a"
      : shape.has_modulus() ? "a, b, the modulus"
                            : "a, b");
  for (size_t index = 0; index < inputs.size(); ++index) {
    const Operands& input = inputs[index];
    header += fmt::format("  // Input {}\n{}{}{}{}", index, c_rows(input.a), c_rows(input.b),
                          c_rows(input.modulus), c_rows(plugin::Product(shape).expected(input)));
  }
  std::map<std::string, std::string> files{
      {"sketch.ino", std::string(kSketch)},
      {"mulbench_point.h", header + "};\n"},
      {"mulbench_kernel.S", std::string(kEmptyFunction) + kernel.assemblies.at(0)}};
  for (size_t index = 1; index < kernel.assemblies.size(); ++index) {
    files[fmt::format("mulbench_linked_{}.S", index)] = kernel.assemblies[index];
  }
  return files;
}

}  // namespace mulbench::multiprecision
