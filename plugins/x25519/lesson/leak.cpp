// What someone learns who can tell a doubling from an addition, and knows nothing else.
#include <algorithm>

#include <fmt/core.h>

#include "plugins/x25519/inputs.h"
#include "plugins/x25519/lesson/chapters.h"
#include "plugins/x25519/lesson/watched_cpu.h"

namespace mulbench::x25519 {
namespace {

using lesson::Colour;

constexpr char kUnknown = '?';

// The listener's notes, from the top bit down. The key is no argument: they come from the operations alone.
std::string overhear(const std::string& strategy, const std::vector<WatchedBit>& bits) {
  std::string notes(bits.size(), kUnknown);
  if (std::ranges::all_of(bits, &WatchedBit::added)) {
    return notes;
  }
  // A sliding window's addition comes at its lowest bit, and may stand for the three above that too.
  const size_t reach = strategy == "sliding-window" ? 4 : 1;
  for (size_t cell = 0; cell < bits.size(); ++cell) {
    const auto window = std::span(bits).subspan(cell, std::min(reach, bits.size() - cell));
    if (bits[cell].doubled && std::ranges::none_of(window, &WatchedBit::added)) {
      notes[cell] = '0';
    } else if (bits[cell].added && strategy != "wnaf") {
      notes[cell] = '1';
    }
  }
  return notes;
}

struct Script {
  const char* opening;
  const char* with_addition;
  const char* without;
  const char* ending;
};

const Script& script_of(const std::string& strategy) {
  static const std::map<std::string, Script> kScripts{
      {"double-and-add",
       {"This method doubles for each bit, and adds only for a one. The two differ, so a listener may tell "
        "them apart by the time or the power that they take.",
        "A doubling and then an addition: the listener writes down 1.",
        "A doubling with no addition after it: the listener writes down 0.",
        "The top two bits are 01 in every key, so one run has given away the whole key."}},
      {"sliding-window",
       {"This method first makes a table of odd multiples of P. One addition then stands for up to four "
        "bits.",
        "An addition: a window ends here, so this bit is 1. The three above it stay hidden.",
        "A doubling alone. Unless an addition follows within three bits, this bit is 0.",
        "Windows save additions and hide some bits, but where they lie still depends on the key."}},
      {"wnaf",
       {"This method rewrites the key in signed digits, most of them zero, and adds or subtracts from a "
        "table "
        "for the others.",
        "An addition: this digit is not zero, though its value stays hidden.",
        "A doubling alone: this digit is zero.",
        "Signed digits need the fewest additions, but where they lie still depends on the key."}},
      {"serial",
       {"The ladder doubles and adds for every bit. The bit only decides which point goes where.",
        "A doubling and an addition, as for every bit. The listener has nothing to write down.", "",
        "Every key gives this same sequence. This ladder still branches to swap its points; tuned does "
        "not."}}};
  return kScripts.at(strategy);
}

std::string leak_title(int cell) {
  static const std::map<int, std::string> kTitles{
      {4, "The first bits"}, {15, "Sixteen bits"}, {127, "Halfway"}};
  return kTitles.contains(cell) ? kTitles.at(cell) : "";
}

// In hex, with the two top bits that all keys share. A digit with an unknown bit is unknown.
std::string key_from(std::string notes) {
  notes.replace(0, 2, "01");
  std::string hex;
  for (size_t first = 0; first < notes.size(); first += 4) {
    const std::string bits = notes.substr(first, 4);
    hex += bits.find(kUnknown) == std::string::npos ? fmt::format("{:x}", std::stoi(bits, nullptr, 2)) : "?";
  }
  return hex;
}

}  // namespace

lesson::Trace trace_leak(const lesson::Request& request) {
  const Input input = input_of(request, Operation::ScalarMultiply);
  const Point point = host_point(request.variant, request.point);
  const WatchedScan scan = request.operand("u", [&](const std::string&) { return watch_scan(point, input); });
  if (scan.result == Element{}) {
    throw lesson::BadOperand("u", "has small order, so every key gives zero");
  }
  const std::string notes = overhear(request.variant, scan.bits);
  const Script& script = script_of(request.variant);
  const bool signed_digits = request.variant == "wnaf";

  lesson::Recorder lesson({{"double", "Doubling", Colour::Sky},
                           {"add", "Addition", Colour::Amber},
                           {"leaked", "Leaked", Colour::Pink}});
  const int heard = lesson.add_view({.kind = lesson::ViewKind::Lanes,
                                     .title = "What a listener sees, in order",
                                     .area = {0, 0, 12, 3},
                                     .row_labels = {"Double", "Add"},
                                     .columns = 32});
  const int written = lesson.add_view(key_grid(
      signed_digits ? "The listener's notes on the signed digits" : "The listener's notes on the bits",
      {0, 3, 12, 6}));
  lesson::View list = lesson::labelled(lesson::ViewKind::Registers, "The key, as a number in hex",
                                       {0, 9, 12, 3}, {"Real", "From the notes"});
  list.columns = 1;
  list.cells.resize(signed_digits ? 1 : 2);
  const int keys = lesson.add_view(list);
  const int leaked = lesson.add_counter({signed_digits ? "Digits leaked" : "Bits leaked"});
  const int multiplies = lesson.add_counter({"Field multiplies", "field_multiplies"});
  const int squares = lesson.add_counter({"Field squares", "field_squares"});
  const int inversions = lesson.add_counter({"Inversions", "field_inversions"});
  const auto count = [&](const OperationCounts& counts) {
    lesson.set_count(multiplies, counts.multiplies);
    lesson.set_count(squares, counts.squares);
    lesson.set_count(inversions, counts.inversions);
  };

  lesson.set_text({keys, 0}, to_integer_hex(bytes_of(clamped_scalar(input.first))));
  count(scan.table);
  lesson.key_step("A listener", script.opening);
  int time = 0;
  std::string so_far(notes.size(), kUnknown);
  for (int cell = 0; cell < std::ssize(notes); ++cell) {
    const WatchedBit& bit = scan.bits[cell];
    if (bit.doubled) {
      lesson.append(heard, {.look = {"D", "double"}, .area = {time++, 0}});
    }
    if (bit.added) {
      lesson.append(heard, {.look = {"A", "add"}, .area = {time++, 1}});
    }
    const bool known = notes[cell] != kUnknown;
    so_far[cell] = notes[cell];
    lesson.set({written, cell}, {notes[cell]}, known ? "leaked" : "");
    lesson.focus({written, cell});
    lesson.count(leaked, known ? 1 : 0);
    if (!signed_digits) {
      lesson.set({keys, 1}, key_from(so_far), lesson.total(leaked) > 0 ? "leaked" : "");
    }
    count(bit.counts);
    lesson.key_step(leak_title(cell), !bit.doubled
                                          ? "The sum is still empty, so there is nothing to double yet."
                                      : bit.added ? script.with_addition
                                                  : script.without);
  }
  count(scan.counts);
  lesson.key_step("What leaked", fmt::format("The listener has read {} of {} {}. {}", lesson.total(leaked),
                                             notes.size(), signed_digits ? "digits" : "bits", script.ending));
  return finish_checked(lesson, point, input, scan.result);
}

}  // namespace mulbench::x25519
