// Products of decimal numbers. Their digits are coefficients that may grow past 9, so carries wait to the
// end.
#include <utility>

#include <fmt/format.h>

#include "engine/lesson/recorder.h"
#include "plugins/multiprecision/lesson/lesson.h"

namespace mulbench::multiprecision {
namespace {

using Coefficients = std::vector<int64_t>;  // the lowest first

Coefficients decimal_digits(int64_t number, size_t length) {
  Coefficients digits;
  for (; digits.size() < length; number /= 10) {
    digits.push_back(number % 10);
  }
  return digits;
}

int64_t value_at_ten(const Coefficients& digits) {
  uint64_t value = 0;  // it wraps, since only the whole sum is known to fit
  for (size_t index = digits.size(); index-- > 0;) {
    value = 10 * value + static_cast<uint64_t>(digits[index]);
  }
  return static_cast<int64_t>(value);
}

void add_shifted(Coefficients& sum, const Coefficients& term, int64_t factor, size_t shift = 0) {
  sum.resize(std::max(sum.size(), term.size() + shift));
  for (size_t index = 0; index < term.size(); ++index) {
    sum[index + shift] += factor * term[index];
  }
}

lesson::Recorder decimal_board() {
  return lesson::Recorder({{"product", "Digit product", lesson::Colour::Sky},
                           {"square", "A digit's own square", lesson::Colour::Amber},
                           {"skipped", "Not multiplied", lesson::Colour::Sky, lesson::Shade::Outline},
                           {"open", "Waits for its parts", lesson::Colour::Amber, lesson::Shade::Outline},
                           {"sum", "Sum", lesson::Colour::Green}});
}

// A row for each digit of b and a column for each of a, with the highest on the left and at the top.
lesson::View product_table(const Coefficients& a, const Coefficients& b, lesson::Area area) {
  const auto length = static_cast<int>(a.size());
  lesson::View view = lesson::grid("Each digit times each, in decimal", area, length, length);
  for (int index = length - 1; index >= 0; --index) {
    view.column_labels.push_back(std::to_string(a[index]));
    view.row_labels.push_back(std::to_string(b[index]));
  }
  return view;
}

int table_cell(int length, int of_b, int of_a) {
  return length * length - 1 - of_b * length - of_a;
}

lesson::Trace finish_product(lesson::Recorder& board, const lesson::Request& request, int64_t a, int64_t b,
                             int64_t product) {
  if (product != a * b) {
    throw plugin::WrongResult("the product differs from the processor's", {});
  }
  board.key_step("The result", fmt::format("{} × {} = {}. Digit products: {}.", request.number(a),
                                           request.number(b), request.number(product), board.total(0)));
  return board.finish({}, {}, {{"result", std::to_string(product)}});
}

// Row by row, each product goes into the result in memory. Column by column, only a finished column does.
int64_t scan_digits(lesson::Recorder& board, const Coefficients& a, const Coefficients& b, bool by_column) {
  const auto length = static_cast<int>(a.size());
  const int table = board.add_view(product_table(a, b, {0, 0, 12, 9}));
  const int result =
      board.add_view(lesson::grid("The result's digits, in memory", {0, 9, 12, 3}, 1, 2 * length));
  const int stores = board.add_counter({"Stores"});
  Coefficients digits(2 * a.size());
  const auto store = [&](int place, int64_t sum) {
    digits[place] = sum % 10;
    board.write({result, 2 * length - 1 - place}, std::to_string(sum % 10), "sum");
    board.count(stores);
    return sum / 10;
  };
  board.key_step(
      "The operands",
      by_column
          ? "Comba's method finishes one digit of the result at a time. Its products lie on a diagonal of "
            "this table."
          : "The school method multiplies all of a by one digit of b, and adds that row to the result.");
  int64_t carry = 0;
  const int passes = by_column ? 2 * length - 1 : length;
  for (int pass = 0; pass < passes; ++pass) {
    std::vector<int64_t> products;
    const int64_t carried = carry;
    for (int i = 0; i < length; ++i) {
      const int j = by_column ? pass - i : pass;
      if (j >= 0 && j < length) {
        carry += products.emplace_back(a[i] * b[j]);
        board.write({table, table_cell(length, j, i)}, std::to_string(products.back()), "product");
        board.count(0);
        carry = by_column ? carry : store(i + j, carry + digits[i + j]);
      }
    }
    const std::string caption =
        by_column
            ? fmt::format("Digit {} of the result: {} and a carry of {} make {}. Store {}, and carry {}.",
                          pass, fmt::join(products, " + "), carried, carry, carry % 10, carry / 10)
            : fmt::format(
                  "The row {} × {} = {} is added from digit {} up. Every digit that it touches is stored "
                  "again.",
                  value_at_ten(a), b[pass], value_at_ten(a) * b[pass], pass);
    carry = store(by_column ? pass : pass + length, carry);
    board.key_step(pass < 2 ? (pass == 0 ? "The first pass" : "The second pass") : "", caption);
  }
  if (by_column) {
    store(passes, carry);
  }
  return value_at_ten(digits);
}

// Each operand is cut into parts, which are read as a polynomial and taken at some points. The products at
// those points, times `weights` and over `divisor`, give the parts of the result.
struct Splitting {
  std::vector<Coefficients> points;
  std::vector<Coefficients> weights;
  int64_t divisor;
  const char* parts_are;
};

class ProductTree {
 public:
  ProductTree(lesson::Recorder& board, Splitting way)
      : board_(board),
        way_(std::move(way)),
        view_(board.add_view({.kind = lesson::ViewKind::Lanes,
                              .title = "Each product lies over the smaller ones that make it, in decimal"})) {
  }

  Coefficients multiply(const Coefficients& a, const Coefficients& b, int depth) {
    const lesson::Area area{leaves_, depth, leaves_under(a.size()), 1};
    const std::string factors = fmt::format("{} × {}", value_at_ten(a), value_at_ten(b));
    if (a.size() == 1) {
      board_.append(view_, {.look = {std::to_string(a[0] * b[0]), "product"}, .area = area});
      board_.count(0);
      board_.key_step(++leaves_ == 1 ? "A digit product" : "",
                      fmt::format("{} = {}. It cannot be cut further, and counts as one digit product.",
                                  factors, a[0] * b[0]));
      return {a[0] * b[0]};
    }
    const size_t part = part_length(a.size());
    const lesson::Place node = board_.append(view_, {.look = {factors, "open"}, .area = area});
    board_.key_step(depth == 0 ? "The first split" : "",
                    fmt::format("{} is cut into parts of {} digit{}. {}", factors, part, part == 1 ? "" : "s",
                                way_.parts_are));
    Coefficients product;
    std::vector<int64_t> values;
    for (size_t point = 0; point < way_.points.size(); ++point) {
      const Coefficients piece = multiply(taken_at(a, point), taken_at(b, point), depth + 1);
      values.push_back(value_at_ten(piece));
      for (size_t place = 0; place < way_.weights.size(); ++place) {
        add_shifted(product, piece, way_.weights[place][point], place * part);
      }
    }
    for (int64_t& coefficient : product) {
      coefficient /= way_.divisor;
    }
    board_.write(node, std::to_string(value_at_ten(product)), "sum");
    board_.key_step(std::exchange(has_joined_, true) ? "" : "Joining the parts",
                    fmt::format("Sums and shifts of {} give {} = {}.", fmt::join(values, ", "), factors,
                                value_at_ten(product)));
    return product;
  }

 private:
  [[nodiscard]] size_t part_length(size_t length) const {
    return (length - 1) / way_.points.front().size() + 1;
  }
  [[nodiscard]] int leaves_under(size_t length) const {
    return length == 1 ? 1 : static_cast<int>(way_.points.size()) * leaves_under(part_length(length));
  }

  [[nodiscard]] Coefficients taken_at(const Coefficients& digits, size_t point) const {
    const size_t part = part_length(digits.size());
    Coefficients sum(part);
    for (size_t index = 0; index < digits.size(); ++index) {
      sum[index % part] += way_.points[point][index / part] * digits[index];
    }
    return sum;
  }

  lesson::Recorder& board_;
  Splitting way_;
  int view_;
  int leaves_ = 0;
  bool has_joined_ = false;
};

}  // namespace

lesson::Trace trace_square_by_hand(const lesson::Request& request) {
  const int64_t a = request.integer("a", 10, 99'999);
  const Coefficients digits = decimal_digits(a, std::to_string(a).size());
  const auto length = static_cast<int>(digits.size());
  lesson::Recorder board = decimal_board();
  board.add_counter({"Digit products"});
  const int table = board.add_view(product_table(digits, digits, {0, 0, 4, 12}));
  const int sheet = board.add_view(
      lesson::worksheet("The sums, in decimal", {4, 0, 8, 12},
                        {"Cross products, once each", "Doubled", "The digits' own squares", "The square"}));
  board.key_step("The table", fmt::format("To square {0}, long multiplication takes each of its {1} digits "
                                          "times each: {2} products, one for each cell.",
                                          a, length, length * length));
  std::array<int64_t, 2> sums{};  // of the cross products, and of the squares
  const auto add_product = [&](int i, int j, const char* title) {
    Coefficients term;
    add_shifted(term, {digits[i] * digits[j]}, 1, i + j);
    int64_t& sum = sums.at(i == j ? 1 : 0);
    sum += value_at_ten(term);
    board.set({table, table_cell(length, j, i)}, std::to_string(term.back()), "skipped");
    board.write({table, table_cell(length, i, j)}, std::to_string(term.back()),
                i == j ? "square" : "product");
    board.write({sheet, i == j ? 2 : 0}, std::to_string(sum), i == j ? "square" : "product");
    board.count(0);
    board.key_step(title,
                   fmt::format("{} × {} = {}, and in its place it is worth {}. {}", digits[i], digits[j],
                               term.back(), value_at_ten(term),
                               i == j ? "It has no mirror image, so it counts once."
                                      : "Its mirror image is the same, so we leave that out for now."));
  };
  for (int j = 1; j < length; ++j) {
    for (int i = 0; i < j; ++i) {
      add_product(i, j, j == 1 ? "A cross product" : "");
    }
  }
  board.write({sheet, 1}, fmt::format("2 × {} = {}", sums[0], 2 * sums[0]), "sum");
  board.key_step(
      "The doubling",
      fmt::format("The cross products add up to {}. Doubling that once puts back all the mirror images.",
                  sums[0]));
  for (int i = 0; i < length; ++i) {
    add_product(i, i, i == 0 ? "A digit's own square" : "");
  }
  board.write({sheet, 3}, fmt::format("{} + {} = {}", 2 * sums[0], sums[1], 2 * sums[0] + sums[1]), "sum");
  lesson::Trace trace = finish_product(board, request, a, a, 2 * sums[0] + sums[1]);
  trace.result["cross"] = std::to_string(sums[0]);
  trace.result["squares"] = std::to_string(sums[1]);
  return trace;
}

lesson::Trace trace_strategy(const lesson::Request& request) {
  constexpr int64_t kLargest = 99'999'999;
  const int64_t a = request.integer("a", 10, kLargest);
  const int64_t b = request.integer("b", 10, kLargest);
  const size_t length = std::to_string(std::max(a, b)).size();
  const Coefficients first = decimal_digits(a, length);
  const Coefficients second = decimal_digits(b, length);
  lesson::Recorder board = decimal_board();
  board.add_counter({"Digit products"});
  if (request.variant == "schoolbook" || request.variant == "comba") {
    return finish_product(board, request, a, b,
                          scan_digits(board, first, second, request.variant == "comba"));
  }
  const Splitting karatsuba{{{1, 0}, {0, 1}, {1, 1}},
                            {{1, 0, 0}, {-1, -1, 1}, {0, 1, 0}},
                            1,
                            "Three products do: low × low, high × high, and (low + high) × (low + high)."};
  // At 0, 1, -1, 2 and infinity.
  const Splitting toom{
      {{1, 0, 0}, {1, 1, 1}, {1, -1, 1}, {1, 2, 4}, {0, 0, 1}},
      {{6, 0, 0, 0, 0}, {-3, 6, -2, -1, 12}, {-6, 3, 3, 0, -6}, {3, -3, -1, 1, -12}, {0, 0, 0, 0, 6}},
      6,
      "Five products do: of the low parts, of low + middle·t + high·t² at t = 1, −1 and 2, and of the high "
      "parts."};
  const Coefficients product =
      ProductTree(board, request.variant == "karatsuba" ? karatsuba : toom).multiply(first, second, 0);
  return finish_product(board, request, a, b, value_at_ten(product));
}

}  // namespace mulbench::multiprecision
