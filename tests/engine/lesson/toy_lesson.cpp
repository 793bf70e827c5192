#include "tests/engine/lesson/toy_lesson.h"

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/json.h"
#include "engine/lesson/protocol.h"
#include "engine/lesson/recorder.h"

namespace mulbench::lesson::test {
namespace {

using Observer = std::function<void(int bit, bool added, int sum)>;

// The algorithm under study. `eval`, `run` and the lesson all go through it.
int multiply(const Point& point, int a, int b, const Observer& observe) {
  const bool always = plugin::name_at(point, "strategy") == "always-add";
  int sum = 0;
  for (int bit = 0; bit < plugin::integer_at(point, "bits"); ++bit) {
    const int digit = (b >> bit) & 1;
    sum += digit * (a << bit);
    observe(bit, always || digit == 1, sum);
  }
  return sum;
}

int byte_from_hex(const std::string& text) {
  const std::vector<uint8_t> bytes = integer_from_hex(text);
  if (bytes.size() > 1) {
    throw std::invalid_argument("is more than a byte");
  }
  return bytes.empty() ? 0 : bytes.front();
}

Outline outline() {
  Chapter chapter{
      .name = "adding",
      .title = "Shift and add",
      .summary = "Skipping the zero bits saves additions, and gives the bits away.",
      .variants = {{"always-add", "Adds for every bit", {{"strategy", "always-add"}}},
                   {"skip-zeros", "Adds for the one bits", {{"strategy", "skip-zeros"}}}},
      .sides = {"always-add", "skip-zeros"},
      .settings = {{"bits", "Bits", {4, 8}, 8}},
      .operands = {{"a", "a", "b7", "A byte in hex"}, {"b", "b", "65", "In hex", {{{{"bits", {4}}}, "5"}}}}};
  Chapter circuit = chapter;
  circuit.name = "circuit";
  circuit.title = "As a circuit";
  circuit.stacked = true;
  return {"Multiplying two bytes", {chapter, circuit}};
}

View datapath() {
  return {.title = "Datapath",
          .area = {0, 0, 4, 12},
          .cells = {{"Shifter", {}, {0, 0, 4, 2}}, {"Adder", {}, {6, 0, 4, 2}}, {"Sum", {}, {6, 3, 4, 2}}},
          .links = {{0, 1}, {1, 2}}};
}

Trace trace_circuit(const Request& request, int a, int b) {
  Recorder lesson({{"busy", "At work", Colour::Amber}});
  const int blocks = lesson.add_view(datapath());
  const int wave =
      lesson.add_view(labelled(ViewKind::Waveform, "Signals", {4, 0, 8, 12}, {"bit", "add", "sum"}));
  const int additions = lesson.add_counter({"Additions", "additions"});
  lesson.key_step("Reset", "The sum starts at zero.");
  const int product = multiply(request.point, a, b, [&](int bit, bool added, int sum) {
    lesson.set_text({wave, 0}, std::to_string((b >> bit) & 1));
    lesson.set({wave, 1}, added ? "1" : "0", "busy");
    lesson.set_text({wave, 2}, fmt::format("{:04x}", sum));
    lesson.set_text({blocks, 2}, fmt::format("{:04x}", sum));
    for (int block = 0; block < 3; ++block) {
      lesson.set_role({blocks, block}, added || block == 0 ? "busy" : "");
      if (added || block == 0) {
        lesson.focus({blocks, block});
      }
    }
    lesson.count(additions, added ? 1 : 0);
    lesson.step(fmt::format("Cycle {}: the adder {}.", bit + 1, added ? "works" : "rests"));
  });
  lesson.key_step("The product", fmt::format("The sum register holds {:x}.", product));
  return lesson.finish(request.point, request.operands, {{"result", fmt::format("{:x}", product)}});
}

Trace trace_adding(const Request& request, int a, int b) {
  const auto bits = static_cast<int>(plugin::integer_at(request.point, "bits"));
  Recorder lesson({{"add", "Added", Colour::Green}, {"skip", "Skipped", Colour::Grey, Shade::Outline}});
  const int digits = lesson.add_view(grid("The bits of b", {0, 0, 7, 3}, 1, bits));
  const int values =
      lesson.add_view(labelled(ViewKind::Registers, "Values", {0, 3, 7, 3}, {"a", "b", "sum"}));
  const int memory = lesson.add_view(labelled(ViewKind::Bars, "Work", {0, 6, 7, 3}, {"Additions"}));
  const int log = lesson.add_view({ViewKind::Listing, "Log", {7, 0, 5, 9}});
  const int lanes = lesson.add_view(
      {.kind = ViewKind::Lanes, .title = "Units", .area = {0, 9, 12, 3}, .row_labels = {"Shifter", "Adder"}});
  const int additions = lesson.add_counter({"Additions", "additions"});

  lesson.set_text({values, 0}, fmt::format("{:02x}", a));
  lesson.set_text({values, 1}, fmt::format("{:02x}", b));
  lesson.key_step("The operands", "Each bit of b decides whether a shifted copy of a joins the sum.");
  const int product = multiply(request.point, a, b, [&](int bit, bool added, int sum) {
    const char* role = added ? "add" : "skip";
    lesson.set({digits, bits - 1 - bit}, std::to_string((b >> bit) & 1), role);
    lesson.focus({digits, bits - 1 - bit});
    lesson.set_text({values, 2}, fmt::format("{:04x}", sum));
    lesson.append(log, {fmt::format("bit {}", bit), {added ? "add" : "skip", role}});
    lesson.append(lanes, {.look = {"<<"}, .area = {bit, 0}});
    if (added) {
      lesson.append(lanes, {.look = {"+", role}, .area = {bit, 1}});
      lesson.count(additions);
    }
    lesson.set({memory, 0}, std::to_string(lesson.total(additions)), "add");
    lesson.key_step(bit == bits / 2 ? "Half way" : "",
                    fmt::format("Bit {} {}.", bit, added ? "costs an addition" : "is zero, so it is free"));
  });
  lesson.key_step("The product", fmt::format("{:x} times {:x} is {:x}.", a, b, product));
  return lesson.finish(request.point, request.operands, {{"result", fmt::format("{:x}", product)}});
}

Trace trace_chapter(const Request& request) {
  const int a = request.operand("a", byte_from_hex);
  const int b = request.operand("b", byte_from_hex);
  if (b >> plugin::integer_at(request.point, "bits") != 0) {
    throw BadOperand("b", "has too many bits");
  }
  return request.chapter == "circuit" ? trace_circuit(request, a, b) : trace_adding(request, a, b);
}

class ToyPoint : public plugin::OpenPoint {
 public:
  explicit ToyPoint(Point point) : point_(std::move(point)) {}

  [[nodiscard]] int input_count() const override { return 1; }
  [[nodiscard]] Facts environment() const override { return {}; }
  std::vector<Reading> sample(int /*index*/) override {
    double additions = 0;
    multiply(point_, 0xb7, 0x65, [&](int /*bit*/, bool added, int /*sum*/) { additions += added ? 1 : 0; });
    return {{"additions", additions, Origin::Simulated}};
  }

 private:
  Point point_;
};

}  // namespace

StudyDescription ToyStudy::describe() const {
  return {
      .id = "toy",
      .title = "Toy",
      .axes = {{.name = "strategy", .choices = {{"always-add"}, {"skip-zeros"}}, .defaults = {"always-add"}},
               {.name = "bits", .range = IntegerRange{1, 16}, .defaults = {8}}},
      .metrics = {{"additions", "Additions"}},
      .size_axis = "bits"};
}

std::unique_ptr<plugin::OpenPoint> ToyStudy::open(const Point& point,
                                                  const plugin::OpenOptions& /*options*/) {
  return std::make_unique<ToyPoint>(point);
}

Json ToyStudy::eval(const Point& point, const Json& input) {
  const int product = multiply(point, plugin::operand_in(input, "a", byte_from_hex),
                               plugin::operand_in(input, "b", byte_from_hex), [](int, bool, int) {});
  return {{"result", fmt::format("{:x}", product)}};
}

Json ToyStudy::trace(const Point& /*point*/, const Json& input) {
  return answer(outline(), trace_chapter, input);
}

}  // namespace mulbench::lesson::test
