// The public equations at a signature, a column of the key at a time.
#include <fmt/core.h>

#include "engine/lesson/recorder.h"
#include "plugins/rainbow/lesson/lesson.h"
#include "plugins/rainbow/lesson/toy.h"
#include "plugins/rainbow/oracle/field.h"
#include "plugins/rainbow/oracle/hash.h"
#include "plugins/rainbow/oracle/verifier.h"

namespace mulbench::rainbow {
namespace {

using lesson::Colour;
using lesson::Shade;

struct Monomial {
  std::string name;
  uint8_t value = 1;
  std::vector<int> factors = {};  // of a product of two variables
};

// In the order of the public key.
std::vector<Monomial> monomials_at(ByteView x) {
  const auto letter = [](int index) { return static_cast<char>('A' + index); };
  std::vector<Monomial> all;
  all.reserve(x.size() + pairs_of(x.size()) + 1);
  for (int i = 0; i < std::ssize(x); ++i) {
    all.push_back({{letter(i)}, x[i]});
  }
  for (int i = 0; i < std::ssize(x); ++i) {
    for (int j = 0; j <= i; ++j) {
      all.push_back({monomial_name(letter(j), letter(i)), product(x[i], x[j]), {j, i}});
    }
  }
  all.push_back({"1"});
  return all;
}

// Row 0 has the monomials' values, and each further row is an equation.
lesson::View table_of(const std::vector<Monomial>& monomials, int equations, ByteView key) {
  constexpr int kReadableColumns = 12;
  lesson::View view{.area = {0, 0, 9, 12}, .row_labels = {"value"}, .columns = kReadableColumns};
  const int columns = static_cast<int>(monomials.size());
  for (int column = 0; column < columns; ++column) {
    view.column_labels.push_back(monomials[column].name);
    view.cells.push_back({.area = {column, 0}});
    for (int row = 0; row < equations; ++row) {
      view.cells.push_back({"", {hex_of_byte(key[column * equations + row]), "key"}, {column, row + 1}});
    }
  }
  for (int row = 1; row <= equations; ++row) {
    view.row_labels.push_back(fmt::format("equation {}", row));
  }
  return view;
}

// Its rows are level with the table's.
lesson::View sums_of(int equations) {
  lesson::View view{.area = {10, 0, 2, 12}, .column_labels = {"sum", "hash"}};
  for (int row = 1; row <= equations; ++row) {
    view.cells.push_back({"", {"00", "sum"}, {0, row}});
    view.cells.push_back({.area = {1, row}});
  }
  return view;
}

}  // namespace

lesson::Trace trace_toy_verifying(const lesson::Request& request) {
  const Toy toy(request);
  Bytes message = toy.message;
  Bytes signature = toy.signing.signature;
  if (request.variant == "changed-signature") {
    signature.front() ^= 1U;
  } else if (request.variant == "changed-message") {
    message.push_back('!');
  }
  const auto equations = static_cast<int>(toy.parameters.equations());
  const auto variables = static_cast<int>(toy.parameters.variables());
  const ByteView key = toy.keys.public_key;
  const std::vector<Monomial> monomials = monomials_at(ByteView(signature).first(variables));
  const int columns = static_cast<int>(monomials.size());

  lesson::Recorder board({{"signature", "Signature", Colour::Amber},
                          {"monomial", "Product of two", Colour::Pink},
                          {"key", "Public key", Colour::Grey},
                          {"sum", "Added to the sum", Colour::Sky},
                          {"equal", "Equal", Colour::Green, Shade::Solid},
                          {"unequal", "Not equal", Colour::Orange, Shade::Solid}});
  const int table = board.add_view(table_of(monomials, equations, key));
  const int totals = board.add_view(sums_of(equations));
  const int products = board.add_counter({"Products"});
  const auto value_at = [&](int column) { return lesson::Place{table, column * (equations + 1)}; };
  const auto sum_at = [&](int row) { return lesson::Place{totals, 2 * row}; };

  for (int column = 0; column < variables; ++column) {
    board.set(value_at(column), hex_of_byte(monomials[column].value), "signature");
  }
  board.key_step("The public key",
                 fmt::format("The signature gives the values of A, B and so on. Each equation has {} terms "
                             "with no gaps, and the table scrolls through them.",
                             columns));
  Bytes sums(equations);
  for (int column = 0; column < columns; ++column) {
    const Monomial& monomial = monomials[column];
    board.set(value_at(column), hex_of_byte(monomial.value), column < variables ? "signature" : "monomial");
    board.focus(value_at(column));
    const std::string factors = monomial.factors.empty()
                                    ? ""
                                    : fmt::format("{:02x} × {:02x} = ", monomials[monomial.factors[0]].value,
                                                  monomials[monomial.factors[1]].value);
    add_multiple(sums, key.subspan(column * equations, equations), monomial.value);
    for (int row = 0; row < equations; ++row) {
      board.set_role({table, value_at(column).cell + 1 + row}, "sum");
      board.set_text(sum_at(row), hex_of_byte(sums[row]));
    }
    if (column + 1 == columns) {
      board.key_step(
          "Every term",
          "The constants end the sums. Each byte of the key was used once, and nothing was solved.");
      continue;
    }
    board.count(products, equations + (monomial.factors.empty() ? 0 : 1));
    board.key_step(column == 0               ? "The first column"
                   : column == variables + 1 ? "A product of two variables"
                                             : "",
                   fmt::format("{} = {}{:02x}. Each coefficient below it is multiplied by that, and added to "
                               "the sum of its row.",
                               monomial.name, factors, monomial.value));
  }

  const Bytes hash = target_of(toy.parameters, message, ByteView(signature).last(kSaltBytes));
  int wrong = 0;
  for (int row = 0; row < equations; ++row) {
    const char* role = sums[row] == hash[row] ? "equal" : "unequal";
    wrong += sums[row] == hash[row] ? 0 : 1;
    board.set_role(sum_at(row), role);
    board.set({totals, sum_at(row).cell + 1}, hex_of_byte(hash[row]), role);
  }
  check_verdict(toy.parameters, key, {message, signature, wrong == 0});
  board.key_step("The verdict",
                 wrong == 0 ? "Every sum equals its byte of the hash: the signature is valid."
                            : fmt::format("{} of the {} sums miss the hash: the signature is refused.", wrong,
                                          equations));
  return board.finish({}, {}, {{"valid", wrong == 0 ? "true" : "false"}});
}

}  // namespace mulbench::rainbow
