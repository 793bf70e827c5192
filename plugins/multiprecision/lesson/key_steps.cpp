// The stages that kernels have in common, at which two of them can be compared.
#include <algorithm>

#include <fmt/core.h>

#include "plugins/multiprecision/lesson/captions.h"

namespace mulbench::multiprecision {
namespace {

class KeyFinder {
 public:
  explicit KeyFinder(const Story& story)
      : story_(story), bytes_(static_cast<int>(story.run.operands.a.size())) {}

  std::map<int, KeyStep> find() && {
    add_ends();
    add_first_product();
    add_result_stages();
    add_carries_and_doubling();
    return std::move(keys_);
  }

 private:
  // The first instruction from `start` on for which the test holds, or the run's length.
  template <typename Test>
  [[nodiscard]] int first_where(Test test, int start = 0) const {
    while (start < story_.length() && !test(start)) {
      ++start;
    }
    return start;
  }

  // An instruction keeps the first key that it is given.
  void add(int index, std::string title, std::string caption) {
    keys_.insert({index, {std::move(title), std::move(caption)}});
  }

  [[nodiscard]] const avr::Profile& so_far(int index) const { return story_.run.executed[index].so_far; }

  void add_ends() {
    const bool is_diamond = bytes_ <= kLongestDiamond;
    keys_[-1] = {
        story_.is_square() ? "The operand" : "The operands",
        story_.is_square()
            ? fmt::format("{0} bytes times {0} make {1} byte products. But a[i]·a[j] equals a[j]·a[i], so "
                          "one half of the {2} mirrors the other.",
                          bytes_, bytes_ * bytes_, is_diamond ? "diamond" : "table")
            : fmt::format("{0} bytes times {0} make {1} byte products. {2}", bytes_, bytes_ * bytes_,
                          is_diamond
                              ? "Each lies over the two bytes of the result that it adds to."
                              : "The table has a row for each byte of a, and a column for each of b.")};
    const int last = story_.length() - 1;
    const int again = story_.count(Purpose::AddsProductAgain, 0, last);
    const int doubling = story_.count(Purpose::Doubles, 0, last);
    const avr::Profile& total = so_far(last);
    const std::string where =
        again > 0
            ? fmt::format("{} of the {} additions only added a product again.", again, total.mix.add_adc)
        : doubling > 0 ? fmt::format("No product was added twice: doubling took {} of the {} additions.",
                                     doubling, total.mix.add_adc)
                       : fmt::format("It made {} loads and {} stores.", total.mix.load, total.mix.store);
    keys_[last] = {"The result", fmt::format("Done in {} body cycles, and OpenSSL agrees with every byte. {}",
                                             total.body_cycles, where)};
  }

  void add_first_product() {
    const int made = first_where([&](int index) {
      const std::optional<Brick> brick =
          story_.multiplies_at(index) ? story_.bricks[story_.meanings[index].product] : std::nullopt;
      return brick && (!story_.is_square() || brick->row != brick->column);
    });
    if (made == story_.length()) {
      return;
    }
    keys_[made] = {story_.is_square() ? "The first cross product" : "The first product",
                   instruction_caption(story_, made)};
    const int product = story_.meanings[made].product;
    int added = first_where([&](int index) { return story_.multiplies_at(index); }, made + 1) - 1;
    while (added > made && story_.meanings[added].product != product) {
      --added;
    }
    const int once = story_.count(Purpose::AddsProduct, made, added);
    const int again = story_.count(Purpose::AddsProductAgain, made, added);
    const bool doubles_later = story_.count(Purpose::Doubles, added, story_.length() - 1) > 0;
    if (story_.is_square()) {
      add(added, "Adding it to the sum",
          again > 0 ? fmt::format("The product counts twice, so it is added twice: {}, where once takes {}.",
                                  counted(once + again, "addition"), once)
          : doubles_later
              ? fmt::format("The product counts twice, yet it is added once, in {}. The doubling is put "
                            "off until more products have gathered.",
                            counted(once, "addition"))
              : fmt::format("The product is added once, in {}.", counted(once, "addition")));
    }
  }

  void add_result_stages() {
    const std::map<int, const char*> stages{{bytes_ / 2, "A quarter of the result"},
                                            {bytes_, "Half of the result"},
                                            {bytes_ * 3 / 2, "Three quarters of the result"}};
    int complete = 0;
    for (int index = 0; index < story_.length(); ++index) {
      if (story_.meanings[index].is_final && stages.contains(++complete)) {
        const avr::InstructionMix& mix = so_far(index).mix;
        add(index, stages.at(complete),
            fmt::format("{} bytes are final. So far {} of the {} products are made, with {:.1f} additions "
                        "and {:.1f} loads and stores for each.",
                        complete, mix.mul, story_.bricks.size(), per_product(mix.add_adc, mix),
                        per_product(mix.load + mix.store, mix)));
      }
    }
  }

  static double per_product(int64_t count, const avr::InstructionMix& mix) {
    return static_cast<double>(count) / static_cast<double>(std::max<int64_t>(mix.mul, 1));
  }

  void add_carries_and_doubling() {
    const int caught = first_where([&](int index) {
      const Executed& step = story_.run.executed[index];
      const Meaning& meaning = story_.meanings[index];
      return !keys_.contains(index) && meaning.purpose != Purpose::None &&
             meaning.written.front().second == Holds::Catcher &&
             step.after[step.instruction.d] != step.before[step.instruction.d];
    });
    if (caught < story_.length()) {
      add(caught, "A carry is caught", instruction_caption(story_, caught));
      add_end_of(
          Purpose::AddsCatchers, caught, "The catchers are emptied",
          "The counted carries join the sum in one chain of {}, where each would have rippled on its own.");
    }
    add_end_of(Purpose::Doubles, 0, "The doubling",
               "Doubling these bytes takes {}. That covers every cross product in them at once, however many "
               "there are.");
  }

  // At the end of the first stretch of additions with this purpose, from `start` on.
  void add_end_of(Purpose purpose, int start, const char* title, const char* caption) {
    const int first =
        first_where([&](int index) { return story_.meanings[index].purpose == purpose; }, start);
    const int end = first_where([&](int index) { return story_.meanings[index].purpose != purpose; }, first);
    if (first < end) {
      add(end - 1, title, fmt::format(fmt::runtime(caption), counted(end - first, "addition")));
    }
  }

  const Story& story_;
  int bytes_;
  std::map<int, KeyStep> keys_;
};

}  // namespace

std::map<int, KeyStep> key_steps(const Story& story) {
  return KeyFinder(story).find();
}

}  // namespace mulbench::multiprecision
