// The digits of every integer, with a step for each row that is added or taken off.
#include <algorithm>
#include <regex>
#include <utility>

#include <fmt/core.h>

#include "plugins/modexp/lesson/captions.h"
#include "plugins/modexp/lesson/chapters.h"

namespace mulbench::modexp {
namespace {

using lesson::Colour;
using lesson::Shade;

const char* role_of(const WatchedStep& step, Purpose purpose) {
  if (step.name == 'T') {
    return purpose == Purpose::Pair ? "shared" : "reduce";
  }
  return step.step == Step::Multiply && step.name != 'Q' ? "multiply" : "reduce";
}

using KeyTitles = std::map<const WatchedStep*, std::string>;

KeyTitles key_titles(const WatchedRun& run, CloseUp close_up) {
  KeyTitles titles;
  const auto title_first = [&](const WatchedProduct& product, const char* title, auto matches) {
    if (const auto found = std::ranges::find_if(product.steps, matches); found != product.steps.end()) {
      titles[&*found] = title;
    }
  };
  const auto reduces = [](const WatchedStep& step) { return step.step == Step::Reduce; };
  const auto multiplies = [](const WatchedStep& step) { return step.step == Step::Multiply; };
  const WatchedProduct* last = &run.products.front();
  if (close_up == CloseUp::FirstProduct) {
    title_first(*last, "A row of products", multiplies);
    title_first(*last, "Reducing", reduces);
  }
  for (const WatchedProduct& product : run.products) {
    if (close_up == CloseUp::LastBit && product.bit + 1 == static_cast<int>(run.operands.exponent_bits)) {
      last = &product;
      title_first(product, product.purpose == Purpose::Square ? "A row of S × S" : "A row of S × C",
                  multiplies);
      title_first(product, "A row of S × S", [](const WatchedStep& step) { return step.name == 'Y'; });
      title_first(product, "The shared reduction", [](const WatchedStep& step) { return step.name == 'T'; });
    }
  }
  titles[&*std::find_if(last->steps.rbegin(), last->steps.rend(), reduces)] = "The last reduction";
  return titles;
}

class DigitsBoard {
 public:
  DigitsBoard(const WatchedRun& run, CloseUp close_up)
      : run_(run),
        close_up_(close_up),
        titles_(key_titles(run, close_up)),
        n_(static_cast<int>(run.operands.digits)),
        top_bit_(static_cast<int>(run.operands.exponent_bits) - 1),
        bits_(lesson_.add_view(exponent_view(exponent_of(run.operands), {0, 0, top_bit_ < 12 ? 5 : 8, 2}))),
        digits_(add_digits()),
        multiplications_(lesson_.add_counter({"Digit products", "multiplications"})),
        reducing_(lesson_.add_counter({"To reduce"})),
        divisions_(lesson_.add_counter({"Divisions", "divisions"})),
        scratch_(lesson_.add_counter({"Scratch bytes", "scratch"})) {
    // Both scales are those of Barrett's method, the largest, so that any two sides compare.
    const int left = top_bit_ < 12 ? 5 : 8;
    lesson::View memory = lesson::labelled(lesson::ViewKind::Bars, "Memory in use", {left, 0, 12 - left, 2},
                                           {"Bytes of scratch"});
    memory.columns = 4 * n_ + 4;
    memory_ = lesson_.add_view(memory);
    work_ = lesson_.add_view({.kind = lesson::ViewKind::Lanes,
                              .title = "Digit products for this bit, in order",
                              .area = {0, 9, 12, 3},
                              .row_labels = {"Multiply", "Reduce"},
                              .columns = 4 * n_ * n_ + 8 * n_});
  }

  lesson::Recorder record(const std::string& answer) {
    Bytes modulus = run_.operands.modulus;
    modulus.resize(rows_.at('N').size);
    show('N', modulus, "held");
    show_state(run_.products.front().before);
    for (const Reservation& integer : run_.scratch) {
      if (integer.name == 'U') {
        show('U', integer.after_setup, "held");
      }
    }
    lesson_.key_step("The operands", opening_caption(run_));
    for (const WatchedProduct& product : run_.products) {
      start(product);
      record_steps(product);
      if (product.purpose != Purpose::Multiply) {
        end_bit(product);
      }
    }
    const WatchedProduct& last = run_.products.back();
    show('S', last.after.s, "held");
    show('C', last.after.c, "result");
    if (!run_.operands.divisor.empty()) {
      Bytes remainder = run_.answer;
      remainder.resize(last.after.c.size());
      show('C', remainder, "result");
      lesson_.key_step("The last remainder", last_remainder_caption(run_));
    }
    lesson_.key_step(
        "The power",
        fmt::format("A^{} mod N is {}, for {} digit products and {} bytes of scratch memory.{}",
                    exponent_of(run_.operands), answer, lesson_.total(multiplications_),
                    lesson_.total(scratch_),
                    last.purpose == Purpose::Leave ? " That includes one more product, to remove R." : ""));
    return std::move(lesson_);
  }

 private:
  struct Row {
    int first_cell;  // its lowest digit
    int size;
    bool is_scratch;
    int used = 0;
    Bytes value = {};
  };

  int add_digits() {
    int widest = n_;
    for (const Reservation& integer : run_.scratch) {
      widest = std::max(widest, static_cast<int>(integer.after_setup.size()));
    }
    lesson::View view{lesson::ViewKind::Grid,
                      "Bytes in hex. S is squared for each bit, and C collects the result",
                      {0, 2, 12, 7}};
    const auto add_row = [&](char name, std::string label, int size, bool is_scratch) {
      rows_.emplace(name, Row{static_cast<int>(view.cells.size()), size, is_scratch});
      for (int digit = 0; digit < size; ++digit) {
        view.cells.push_back({.area = {widest - 1 - digit, static_cast<int>(view.row_labels.size())}});
      }
      view.row_labels.push_back(std::move(label));
    };
    const bool diminished = run_.method.form == Form::Diminished;
    add_row('N', diminished ? "N′" : (run_.operands.divisor.empty() ? "N" : "M"),
            n_ - (diminished ? static_cast<int>(kLessonDelta) : 0), false);
    add_row('S', "S", n_, false);
    add_row('C', "C", n_, false);
    for (const Reservation& integer : run_.scratch) {
      add_row(integer.name, {integer.name}, static_cast<int>(integer.after_setup.size()), true);
    }
    return lesson_.add_view(view);
  }

  // Digits that `value` lacks are left blank.
  void show(char name, const Bytes& value, const std::string& role) {
    Row& row = rows_.at(name);
    const int size = static_cast<int>(value.size());
    for (int digit = 0; digit < row.size; ++digit) {
      const bool held = digit < size;
      lesson_.set({digits_, row.first_cell + digit}, held ? fmt::format("{:02x}", value[digit]) : "",
                  held ? role : "");
    }
    if (row.is_scratch && size > row.used) {
      lesson_.count(scratch_, size - row.used);
      row.used = size;
    }
    lesson_.set({memory_, 0}, std::to_string(lesson_.total(scratch_)), "");

    row.value = value;
  }

  void show_state(const PowerState& state) {
    show('S', state.s, "held");
    show('C', state.c, "held");
  }

  void start(const WatchedProduct& product) {
    const bool new_bit = product.bit != std::exchange(bit_, product.bit);
    if (new_bit && product.purpose != Purpose::Leave) {
      for (const lesson::Place block : std::exchange(blocks_, {})) {
        lesson_.set(block, "", "");
      }
      time_ = 0;
    }
    for (const auto& [name, row] : rows_) {
      if (row.is_scratch && name != 'U') {
        const bool uses_t = product.purpose == Purpose::Pair || run_.method.form == Form::Diminished;
        show(name, name == 'T' && uses_t ? product.before.s : Bytes{}, "held");
      }
    }
    show_state(product.before);
    const bool is_key = close_up_ == CloseUp::LastBit && new_bit && bit_ == top_bit_;
    focus_bit();
    lesson_.key_step(is_key ? "A one bit" : "", start_caption(product, !new_bit));
  }

  void focus_bit() {
    if (bit_ <= top_bit_) {
      lesson_.set_role({bits_, top_bit_ - bit_}, "held");
      lesson_.focus({bits_, top_bit_ - bit_});
    }
  }

  void record_steps(const WatchedProduct& product) {
    std::map<char, int> rows_added;
    for (const WatchedStep& step : product.steps) {
      const std::string role = role_of(step, product.purpose);
      const Bytes before = rows_.at(step.name).value;
      show(step.name, step.value, role);
      add_work(step, role);
      focus_bit();
      std::string caption;
      if (step.step == Step::Multiply) {
        const Multiplier multiplier = multiplier_of(run_, product, step.name, rows_added[step.name]++);
        lesson_.focus({digits_, rows_.at(multiplier.name).first_cell + multiplier.digit});
        caption = multiply_caption(run_, product, step, multiplier);
      } else if (step.step == Step::Reduce) {
        caption = reduce_caption(run_, product, step, before);
      } else {
        caption = correct_caption(run_, step, trimmed(before) != trimmed(step.value),
                                  &step == &product.steps.back());
      }
      if (!run_.operands.divisor.empty() && run_.method.form != Form::Diminished) {
        static const std::regex kModulus(R"(\bN\b)");
        caption = std::regex_replace(caption, kModulus, "M");
      }
      const auto title = titles_.find(&step);
      lesson_.key_step(title == titles_.end() ? "" : title->second, caption);
    }
  }

  void add_work(const WatchedStep& step, const std::string& role) {
    const int cost = step.multiplications;
    const bool reduces = role != "multiply";
    lesson_.count(multiplications_, cost);
    lesson_.count(reducing_, reduces ? cost : 0);
    lesson_.count(divisions_, step.divisions);
    if (cost > 0 && bit_ <= top_bit_) {
      blocks_.push_back(
          lesson_.append(work_, {.look = {"", role}, .area = {time_, reduces ? 1 : 0, cost, 1}}));
      time_ += cost;
    }
  }

  void end_bit(const WatchedProduct& product) {
    if (product.purpose == Purpose::Leave) {
      return;
    }
    const bool is_one = (exponent_of(run_.operands) >> bit_ & 1U) != 0;
    show('S', product.after.s, "result");
    show('C', product.after.c, is_one ? "result" : "held");
    focus_bit();
    const bool is_key = bit_ == (close_up_ == CloseUp::LastBit ? top_bit_ : 0);
    lesson_.key_step(
        is_key ? (is_one ? "Both products" : "The product") : "",
        fmt::format("{}. This bit took {} digit products.",
                    is_one ? "C and S have their new values" : "The square is the new S", time_));
  }

  const WatchedRun& run_;
  const CloseUp close_up_;
  const KeyTitles titles_;
  lesson::Recorder lesson_{{{"multiply", "Multiplying", Colour::Sky},
                            {"reduce", "Reducing", Colour::Amber},
                            {"shared", "Reduced once for two", Colour::Green, Shade::Solid},
                            {"result", "Result", Colour::Pink},
                            {"held", "", Colour::Grey}}};
  std::map<char, Row> rows_;
  const int n_;
  const int top_bit_;
  const int bits_;
  const int digits_;
  const int multiplications_;
  const int reducing_;
  const int divisions_;
  const int scratch_;
  int memory_ = 0;
  int work_ = 0;
  std::vector<lesson::Place> blocks_;  // of this bit's work
  int time_ = 0;
  int bit_ = -1;
};

}  // namespace

lesson::Recorder record_digits(const WatchedRun& run, CloseUp close_up, const std::string& answer) {
  return DigitsBoard(run, close_up).record(answer);
}

}  // namespace mulbench::modexp
