// Looks for faster recipes, and writes those that it finds back to the table:
//
//   avr-recipe-search engine/avr/kernels/tuned/recipes.inc SEED TRIALS [square|multiply [BYTES...]]
//
// Simulated annealing proposes recipes by their counted cycles. A proposal replaces the table's only if it
// takes fewer cycles on the simulator, and OpenSSL agrees with its products. The seed also sets the
// temperature.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <memory>
#include <random>
#include <regex>
#include <stdexcept>

#include <fmt/core.h>
#include <openssl/bn.h>

#include "engine/avr/kernel_runner.h"
#include "engine/avr/kernels/tuned/allocation.h"
#include "engine/avr/kernels/tuned/levels.h"

namespace mulbench::avr::kernels {
namespace {

constexpr int64_t kUnusable = 1'000'000;
constexpr int kTrialInputs = 200;
constexpr int kShortestSplit = 6;
// A trial with real registers takes as long as about this many without.
constexpr int kPolishCost = 8;

using Table = std::map<std::pair<Operation, int>, CoreRecipe>;

const Chip& judged_chip() {
  return chip_named("atmega128");
}

Table read_table(const std::string& path) {
  std::ifstream file(path);
  if (!file) {
    throw std::invalid_argument("cannot read " + path);
  }
  Table table;
  const std::regex row(R"re(\{Operation::(Square|Multiply), (\d+), "(.*)"\},)re");
  std::smatch match;
  for (std::string line; std::getline(file, line);) {
    if (std::regex_match(line, match, row)) {
      table[{match[1] == "Square" ? Operation::Square : Operation::Multiply, std::stoi(match[2])}] =
          parse_recipe(match.str(3));
    }
  }
  return table;
}

void write_table(const std::string& path, const Table& table) {
  std::ofstream file(path);
  file << "// The operation, the bytes of an operand and the recipe. avr-recipe-search rewrites this file.\n";
  for (const auto& [key, recipe] : table) {
    file << fmt::format("{{Operation::{}, {}, \"{}\"}},\n",
                        key.first == Operation::Square ? "Square" : "Multiply", key.second,
                        to_string(recipe));
  }
  if (!file.flush()) {
    throw std::runtime_error("cannot write " + path);
  }
}

Bytes expected_product(const Bytes& a, const Bytes& b) {
  const auto number = [](const Bytes& bytes) {
    return std::unique_ptr<BIGNUM, decltype(&BN_free)>(
        BN_lebin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr), BN_free);
  };
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
  const auto product = number(a);
  Bytes bytes(2 * a.size());
  BN_mul(product.get(), product.get(), number(b).get(), context.get());
  BN_bn2lebinpad(product.get(), bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

class Search {
 public:
  Search(Shape shape, const Table& table, uint64_t seed) : shape_(shape), table_(table), random_(seed) {}

  // A higher `boldness` leaves the start further behind.
  CoreRecipe improve(const CoreRecipe& start, int trials, int boldness) {
    const double heat = shape_.bytes / 8.0;
    const CoreRecipe rough = anneal(start, trials, 0, boldness * heat);
    // Polishing wins back what the registers cost, so the start is judged as if it had not been polished.
    const bool moved_on = counted_cycles(rough, 0) + heat < counted_cycles(start, 0);
    return anneal(moved_on ? rough : start, trials / kPolishCost, kFullBeam, heat / 4);
  }

  // Throws if a product is wrong or the cycles vary.
  int64_t simulated_cycles(const CoreRecipe& recipe) {
    const Program program = as_kernel(core_routine(shape_, recipe, 0).value());
    KernelRunner runner(judged_chip(), {{{0, program.machine_code()}}}, 0, random_());
    int64_t cycles = 0;
    for (int input = 0; input < kTrialInputs; ++input) {
      const Bytes a = operand();
      const Bytes b = shape_.is_square() ? a : operand();
      const KernelCall call = runner.run(a, b, 2 * a.size());
      if (call.result != expected_product(a, b) || runner.cycles_depend_on_input()) {
        throw std::logic_error("the generator is wrong for " + to_string(recipe));
      }
      cycles = call.profile.cycles;
    }
    return cycles;
  }

 private:
  struct Site {
    Plan* plan;
    int bytes;
  };

  int below(size_t count) { return static_cast<int>(random_() % count); }

  // Runs of extreme bytes make long carries and equal halves.
  Bytes operand() {
    Bytes bytes;
    while (std::ssize(bytes) < shape_.bytes) {
      const std::array<int, 5> values{0, 1, 0xff, 0xff, below(256)};
      bytes.insert(bytes.end(), 1 + below(1 + below(shape_.bytes)), values.at(below(values.size())));
    }
    bytes.resize(shape_.bytes);
    return bytes;
  }

  [[nodiscard]] int64_t counted_cycles(const CoreRecipe& recipe, int beam) const {
    std::optional<Routine> routine = core_routine(shape_, recipe, 0, beam);
    if (!routine || routine->frame_end > kMaxCoreFrame) {
      return kUnusable;
    }
    if (beam > 0) {
      return as_kernel(*routine).straight_line_cycles(judged_chip());
    }
    constexpr int kSavedPair = 8;
    constexpr int kFrame = 18;
    return routine->body.straight_line_cycles(judged_chip()) -
           kSavedPair * recipe[KernelChoice::UnusedPairs] + (routine->frame_end > 0 ? kFrame : 0);
  }

  CoreRecipe anneal(CoreRecipe current, int trials, int beam, double heat) {
    int64_t cycles = counted_cycles(current, beam);
    std::pair best{cycles, current};
    for (int trial = 0; trial < trials; ++trial) {
      CoreRecipe proposal = current;
      do {
        mutate(proposal);
      } while (below(2) == 0);
      const int64_t proposed = counted_cycles(proposal, beam);
      const double allowance = heat * (trials - trial) / trials * std::exponential_distribution()(random_);
      if (static_cast<double>(proposed - cycles) <= allowance) {
        current = std::move(proposal);
        cycles = proposed;
        if (cycles <= best.first) {
          best = {cycles, current};
        }
      }
    }
    return best.second;
  }

  static void list_sites(Plan& plan, int bytes, std::vector<Site>& sites) {
    sites.push_back({&plan, bytes});
    for (size_t part = 0; part < plan.parts.size(); ++part) {
      list_sites(plan.parts[part], part == 0 ? bytes / 2 : bytes - bytes / 2, sites);
    }
  }

  void change_one(std::vector<uint8_t>& choices, std::span<const int> options) {
    const int index = below(options.size());
    choices[index] = (choices[index] + 1 + below(options[index] - 1)) % options[index];
  }

  // The winner for about this size, so that good parts spread.
  Plan winner_near(int bytes) {
    const int size = std::clamp(bytes + (below(3) == 0 ? below(5) - 2 : 0), kMinCoreBytes, kMaxCoreBytes);
    return table_.at({shape_.operation, size}).plan;
  }

  void mutate(CoreRecipe& recipe) {
    std::vector<Site> sites;
    list_sites(recipe.plan, shape_.bytes, sites);
    Site site = sites[below(sites.size())];
    if (const Site other = sites[below(sites.size())]; other.bytes > site.bytes) {
      site = other;  // the larger products have more to choose
    }
    const int kind = below(100);
    if (kind < 4) {
      change_one(recipe.choices, kKernelOptions);
    } else if (kind < 7) {
      *site.plan = winner_near(site.bytes);
    } else if (kind < 14) {
      std::erase_if(sites, [&](Site other) { return std::abs(other.bytes - site.bytes) > 1; });
      *site.plan = Plan(*sites[below(sites.size())].plan);
    } else if (kind < 16 && !site.plan->parts.empty()) {
      // Overlapping needs three changes at once.
      site.plan->parts[0] = site.plan->parts[1] = winner_near(site.bytes / 2);
      site.plan->choices[static_cast<size_t>(SplitChoice::Overlap)] = 1 + below(3);
    } else if (kind < 19) {
      site.plan->parts.assign(site.plan->parts.empty() ? 3 : 0, winner_near(site.bytes / 2));
      site.plan->choices.assign(site.plan->options().size(), 0);
    } else {
      change_one(site.plan->choices, site.plan->options());
    }
    prune(recipe.plan, shape_.bytes);
  }

  static void prune(Plan& plan, int bytes) {
    if (bytes < kShortestSplit && !plan.parts.empty()) {
      plan = {std::vector<uint8_t>(kRowOptions.size()), {}};
    }
    for (size_t part = 0; part < plan.parts.size(); ++part) {
      prune(plan.parts[part], part == 0 ? bytes / 2 : bytes - bytes / 2);
    }
  }

  Shape shape_;
  const Table& table_;
  std::mt19937_64 random_;
};

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3 ||
      (arguments.size() > 3 && arguments[3] != "square" && arguments[3] != "multiply")) {
    throw std::invalid_argument("usage: avr-recipe-search TABLE SEED TRIALS [square|multiply [BYTES...]]");
  }
  Table table = read_table(arguments[0]);
  for (auto& [key, recipe] : table) {
    const Shape shape{key.first, key.second};
    const std::string operation = shape.is_square() ? "square" : "multiply";
    if ((arguments.size() > 3 && arguments[3] != operation) ||
        (arguments.size() > 4 &&
         std::find(arguments.begin() + 4, arguments.end(), std::to_string(shape.bytes)) == arguments.end())) {
      continue;
    }
    const uint64_t seed = std::stoull(arguments[1]);
    Search search(shape, table, seed);
    const CoreRecipe proposal =
        search.improve(recipe, std::stoi(arguments[2]), 1 + static_cast<int>(seed % 4));
    const int64_t before = search.simulated_cycles(recipe);
    const int64_t after = search.simulated_cycles(proposal);
    fmt::print("{} of {} bytes: {} cycles, best found {}\n", operation, shape.bytes, before, after);
    std::fflush(stdout);
    if (after < before) {
      recipe = proposal;
      write_table(arguments[0], table);
    }
  }
}

}  // namespace
}  // namespace mulbench::avr::kernels

int main(int argc, char** argv) {
  try {
    mulbench::avr::kernels::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
