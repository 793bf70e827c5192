#include "engine/avr/kernels/tuned/recipe.h"

#include <stdexcept>

namespace mulbench::avr::kernels {
namespace {

struct Winner {
  Operation operation;
  int bytes;
  std::string_view recipe;
};

constexpr auto kWinners = std::to_array<Winner>({
#include "engine/avr/kernels/tuned/recipes.inc"
});

std::string digits_of(const std::vector<uint8_t>& choices) {
  std::string text;
  for (const uint8_t choice : choices) {
    text += static_cast<char>('0' + choice);
  }
  return text;
}

std::string text_of(const Plan& plan) {
  std::string text = digits_of(plan.choices);
  for (const Plan& part : plan.parts) {
    text += (&part == &plan.parts.front() ? "(" : " ") + text_of(part);
  }
  return plan.parts.empty() ? text : text + ")";
}

void skip(std::string_view& text, char expected) {
  if (!text.starts_with(expected)) {
    throw std::invalid_argument(std::string("a recipe lacks '") + expected + "' before '" +
                                std::string(text) + "'");
  }
  text.remove_prefix(1);
}

std::vector<uint8_t> read_choices(std::string_view& text, std::span<const int> options) {
  std::vector<uint8_t> choices;
  for (const int count : options) {
    if (text.empty() || text.front() < '0' || text.front() >= '0' + count) {
      throw std::invalid_argument("a recipe needs a digit below " + std::to_string(count) + " at '" +
                                  std::string(text) + "'");
    }
    choices.push_back(text.front() - '0');
    text.remove_prefix(1);
  }
  return choices;
}

Plan read_plan(std::string_view& text) {
  Plan plan;
  if (text.find_first_not_of("0123456789") == kSplitOptions.size()) {
    plan.parts.resize(3);
  }
  plan.choices = read_choices(text, plan.options());
  for (Plan& part : plan.parts) {
    skip(text, &part == &plan.parts.front() ? '(' : ' ');
    part = read_plan(text);
  }
  if (!plan.parts.empty()) {
    skip(text, ')');
  }
  return plan;
}

}  // namespace

std::span<const int> Plan::options() const {
  return parts.empty() ? std::span<const int>(kRowOptions) : kSplitOptions;
}

std::string to_string(const CoreRecipe& recipe) {
  return digits_of(recipe.choices) + ":" + text_of(recipe.plan);
}

CoreRecipe parse_recipe(std::string_view text) {
  CoreRecipe recipe;
  recipe.choices = read_choices(text, kKernelOptions);
  skip(text, ':');
  recipe.plan = read_plan(text);
  if (!text.empty()) {
    throw std::invalid_argument("a recipe ends before '" + std::string(text) + "'");
  }
  return recipe;
}

CoreRecipe best_recipe(Shape shape) {
  for (const Winner& winner : kWinners) {
    if (winner.operation == shape.operation && winner.bytes == shape.bytes) {
      return parse_recipe(winner.recipe);
    }
  }
  throw std::invalid_argument("there is no recipe for " + std::to_string(shape.bytes) + " bytes");
}

}  // namespace mulbench::avr::kernels
