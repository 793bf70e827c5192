// The plain signer's attempts, laid over the secret equations.
#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "engine/hex.h"
#include "engine/lesson/recorder.h"
#include "plugins/rainbow/lesson/elimination.h"
#include "plugins/rainbow/lesson/lesson.h"
#include "plugins/rainbow/lesson/toy.h"

namespace mulbench::rainbow {
namespace {

using lesson::Colour;
using lesson::Place;
using lesson::Shade;

constexpr int kOne = -1;  // in place of a variable

// The product of two variables, with low <= high.
struct Term {
  int low = kOne;
  int high = kOne;
};

// Empty for a term that the layer leaves out.
std::optional<uint8_t> coefficient_of(const Layer& layer, int equation, Term term) {
  const auto vinegar = static_cast<int>(layer.vinegar());
  if (term.low >= vinegar || term.high >= vinegar + static_cast<int>(layer.oil())) {
    return std::nullopt;
  }
  if (term.high >= vinegar) {
    return term.low == kOne ? layer.oil_linear[equation][term.high - vinegar]
                            : layer.vinegar_oil[equation][term.low][term.high - vinegar];
  }
  if (term.low != kOne) {
    return layer.vinegar_vinegar[pairs_of(term.high) + term.low][equation];
  }
  return term.high == kOne ? layer.constant[equation] : layer.vinegar_linear[term.high][equation];
}

class ToySigning {
 public:
  explicit ToySigning(const lesson::Request& request)
      : toy_(request),
        oil_(static_cast<int>(toy_.parameters.first_oil)),
        names_("uv" + std::string("pqr", oil_) + std::string("xyz", oil_)) {
    for (int high = kOne; high < std::ssize(names_); ++high) {
      for (int low = kOne; low <= high; ++low) {
        terms_.push_back({low, high});
      }
    }
    add_views();
  }

  lesson::Trace trace() {
    show_equations();
    board_.count(attempts_);
    board_.key_step(
        "The secret equations",
        fmt::format(
            "A row is an equation, and a cell is the coefficient of the term above it: a byte in GF(256). "
            "Layer 1 has the oil {}, and layer 2 has {}. See the gaps: a layer's oil never meets itself.",
            fmt::join(names_.substr(first_oil(0), oil_), ", "),
            fmt::join(names_.substr(first_oil(1), oil_), ", ")));
    for (const Attempt& attempt : toy_.signing.attempts) {
      show_attempt(attempt);
    }
    fill(signature_, ByteView(toy_.signing.signature).first(names_.size()), 0, "result");
    board_.key_step(
        "The signature",
        "The secret map T⁻¹ stirs vinegar and oil together, to hide which is which. These bytes and the salt "
        "are the signature. Attacks can undo the disguise: Rainbow is broken, and is here for study only.");
    return board_.finish({}, {}, {{"signature", hex_of_bytes(toy_.signing.signature)}});
  }

 private:
  int add_row(const char* title, lesson::Area area, std::string_view names) {
    lesson::View view = lesson::grid(title, area, 1, static_cast<int>(names.size()));
    for (const char name : names) {
      view.column_labels.emplace_back(1, name);
    }
    return board_.add_view(view);
  }

  void add_views() {
    const std::string numbers("123456", 2 * oil_);
    hash_ = add_row("The hash of the message", {0, 0, 3, 2}, numbers);
    wanted_ = add_row("What each equation must give", {3, 0, 3, 2}, numbers);
    variables_ = add_row("The variables", {6, 0, 3, 2}, names_);
    signature_ = add_row("The signature", {9, 0, 3, 2}, {"ABCDEFGH", names_.size()});
    lesson::View map = lesson::grid("The secret equations, in two layers", {0, 2, 12, 6}, 2 * oil_,
                                    static_cast<int>(terms_.size()));
    std::ranges::transform(terms_, std::back_inserter(map.column_labels),
                           [&](Term term) { return name(term); });
    for (const char number : numbers) {
      map.row_labels.emplace_back(1, number);
    }
    map_ = board_.add_view(map);
    for (int layer = 0; layer < 2; ++layer) {
      lesson::View system = lesson::grid(fmt::format("Layer {} as linear equations", layer + 1),
                                         {3 + 3 * layer, 8, 3, 4}, oil_, oil_ + 1);
      for (int index = 0; index < oil_; ++index) {
        system.column_labels.emplace_back(1, names_[first_oil(layer) + index]);
        system.row_labels.emplace_back(1, numbers[layer * oil_ + index]);
      }
      system.column_labels.emplace_back("=");
      systems_.at(layer) = board_.add_view(system);
    }
  }

  [[nodiscard]] int first_oil(int layer) const {
    return static_cast<int>(toy_.keys.secret.layers.at(layer).vinegar());
  }

  [[nodiscard]] std::string name(Term term) const {
    if (term.low == kOne) {
      return term.high == kOne ? "1" : names_.substr(term.high, 1);
    }
    return monomial_name(names_[term.low], names_[term.high]);
  }

  [[nodiscard]] std::string listed(int first, int count) const {
    return fmt::format("{} and {}", fmt::join(names_.substr(first, count - 1), ", "),
                       names_[first + count - 1]);
  }

  void fill(int view, ByteView bytes, int first, const char* role) {
    for (const uint8_t byte : bytes) {
      board_.set({view, first}, hex_of_byte(byte), role);
      board_.focus({view, first++});
    }
  }

  // A term's colour says how many of its factors are still unknown.
  void show_equations() {
    int cell = 0;
    for (const Layer& layer : toy_.keys.secret.layers) {
      for (int equation = 0; equation < oil_; ++equation) {
        for (const Term term : terms_) {
          constexpr std::array kRoles{"known", "linear", "quadratic"};
          const int unknown = (term.low >= known_ ? 1 : 0) + (term.high >= known_ ? 1 : 0);
          const std::optional<uint8_t> coefficient = coefficient_of(layer, equation, term);
          board_.set({map_, cell++}, coefficient ? hex_of_byte(*coefficient) : "",
                     coefficient ? kRoles.at(unknown) : "absent");
        }
      }
    }
    board_.set_count(unknowns_, std::ssize(names_) - known_);
  }

  void learn(ByteView values, const char* role) {
    fill(variables_, values, known_, role);
    known_ += static_cast<int>(values.size());
    show_equations();
  }

  void start_again() {
    board_.count(attempts_);
    for (int cell = 0; cell < oil_ * (oil_ + 1); ++cell) {
      board_.set({systems_[0], cell}, "", "");
      board_.set({systems_[1], cell}, "", "");
    }
    for (; known_ > 0; --known_) {
      board_.set({variables_, known_ - 1}, "", "");
    }
    show_equations();
  }

  void show_attempt(const Attempt& attempt) {
    if (known_ > 0) {
      start_again();
    }
    fill(hash_, attempt.target, 0, "target");
    board_.step(
        "The message is hashed with a fresh salt. A signature is a list of values at which the public "
        "equations give this hash.");
    fill(wanted_, attempt.central_target, 0, "target");
    board_.key_step(
        "The target",
        "The public equations are these secret ones in disguise. The secret map S⁻¹ turns the hash of the "
        "message into what each secret equation must give.");
    learn(attempt.vinegar, "vinegar");
    board_.key_step(
        "Fix the vinegar",
        fmt::format("There are more variables than equations, so the vinegar u and v can be picked at "
                    "random. Now no term of equations 1 to {} has two unknowns: the first layer is linear.",
                    oil_));
    for (int layer = 0; layer < std::ssize(attempt.systems); ++layer) {
      show_layer(layer, attempt.systems[layer]);
    }
  }

  // Lights the terms of an equation that `chosen` takes, and gives them as a sum.
  template <typename Predicate>
  std::string gather(int row, Predicate chosen) {
    std::vector<std::string> parts;
    for (int column = 0; column < std::ssize(terms_); ++column) {
      const Place place{map_, row * static_cast<int>(terms_.size()) + column};
      const Term term = terms_[column];
      if (chosen(term) && !board_.look(place).text.empty()) {
        board_.focus(place);
        parts.push_back(board_.look(place).text + (term.low == kOne ? "" : "·" + names_.substr(term.low, 1)));
      }
    }
    return fmt::format("{}", fmt::join(parts, " + "));
  }

  void show_layer(int layer, const LayerSystem& system) {
    const int view = systems_.at(layer);
    for (int equation = 0; equation < oil_; ++equation) {
      const int row = layer * oil_ + equation;
      const ByteView entries = system.rows[equation];
      for (int oil = 0; oil < oil_; ++oil) {
        const std::string sum = gather(row, [&](Term term) { return term.high == known_ + oil; });
        fill(view, entries.subspan(oil, 1), equation * (oil_ + 1) + oil, "linear");
        board_.step(
            fmt::format("Equation {}: collect the terms with {}. What multiplies it is known: {} = {:02x}.",
                        row + 1, names_[known_ + oil], sum, entries[oil]));
      }
      gather(row, [&](Term term) { return term.high < known_; });
      board_.focus({wanted_, row});
      fill(view, entries.last(1), equation * (oil_ + 1) + oil_, "known");
      const std::string caption = fmt::format(
          "Equation {}: terms with no unknown are plain numbers. They join the target {} on the right, "
          "which makes {:02x}.",
          row + 1, board_.look({wanted_, row}).text, entries.back());
      if (equation + 1 < oil_) {
        board_.step(caption);
      } else {
        board_.key_step(
            fmt::format("Layer {} is linear", layer + 1),
            fmt::format("{} That leaves {} linear equations in {}.", caption, oil_, listed(known_, oil_)));
      }
    }
    if (!show_elimination(board_, view, system, names_.substr(known_, oil_))) {
      return;
    }
    const std::string solved = listed(known_, oil_);
    learn(system.oil, "oil");
    board_.key_step(
        fmt::format("Layer {} is solved", layer + 1),
        layer == 0 ? fmt::format("The right-hand column is {}. They now serve as vinegar for the second "
                                 "layer, and its last quadratic terms are gone.",
                                 solved)
                   : fmt::format("The right-hand column is {}. Every variable is known, and nothing harder "
                                 "than linear equations was solved.",
                                 solved));
  }

  Toy toy_;
  int oil_;
  std::string names_;  // a letter for each variable
  std::vector<Term> terms_;
  int known_ = 0;  // variables, from the first
  lesson::Recorder board_{{{"quadratic", "Two unknowns", Colour::Orange, Shade::Solid},
                           {"linear", "One unknown", Colour::Sky},
                           {"known", "A number", Colour::Green},
                           {"absent", "No such term", Colour::Grey, Shade::Outline},
                           {"target", "Target", Colour::Grey},
                           {"vinegar", "Vinegar", Colour::Pink},
                           {"oil", "Oil", Colour::Amber},
                           {kSettledRole, "Eliminated", Colour::Blue, Shade::Solid},
                           {"result", "Signature", Colour::Green, Shade::Solid}}};
  int unknowns_ = board_.add_counter({"Unknowns"});
  int attempts_ = board_.add_counter({"Attempt"});
  int hash_ = 0;
  int wanted_ = 0;
  int variables_ = 0;
  int signature_ = 0;
  int map_ = 0;
  std::array<int, 2> systems_{};
};

}  // namespace

lesson::Trace trace_toy_signing(const lesson::Request& request) {
  return ToySigning(request).trace();
}

}  // namespace mulbench::rainbow
