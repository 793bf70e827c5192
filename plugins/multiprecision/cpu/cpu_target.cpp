#include <bit>

#include <fmt/core.h>

#include "engine/cpu/code_path.h"
#include "engine/cpu/timed_point.h"
#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/input_checks.h"
#include "plugins/multiprecision/cpu/checked_multiplier.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

namespace {

// Past this, one product by rows or columns takes a tenth of a second, and a point several seconds.
constexpr int kMostQuadraticBits = 1 << 19;
constexpr int kMostMontgomeryBits = 1 << 16;
// Below this, threads spend longer meeting than multiplying.
constexpr int kLeastSplitBits = 1 << 14;

constexpr size_t kMostHostThreads = 256;

// Checking goes on to so many inputs or so many seconds, whichever comes first.
struct Effort {
  int64_t inputs;
  double seconds;
};
constexpr Effort kOurEffort{2048, 0.05};
constexpr Effort kUsersEffort{1'000'000, 1};

size_t threads_at(const Point& point) {
  return point.contains(kThreadsAxis) ? plugin::integer_at(point, kThreadsAxis) : 1;
}

bool is_split(const Point& point) {
  return includes(point, {{kParallelAxis, "split"}});
}

void skip_if_too_long(const Point& point, bool is_timed) {
  const Shape shape = shape_at(point);
  const int bits = 8 * shape.bytes;
  const std::string& strategy = plugin::name_at(point, kStrategyAxis);
  if (threads_at(point) > kMostHostThreads) {
    throw plugin::Skip(fmt::format("cpu runs 1 to {} threads; for more, use a GPU target", kMostHostThreads));
  }
  if (shape.has_modulus() && bits > kMostMontgomeryBits) {
    throw plugin::Skip(fmt::format(
        "Montgomery's product takes quadratic time, and would take too long: use bits={} or fewer",
        kMostMontgomeryBits));
  }
  // OpenSSL squares by Karatsuba's method only where the number of words is a power of two.
  const bool is_quadratic =
      strategy == "schoolbook" || strategy == "comba" ||
      (strategy == "openssl" && shape.is_square() && !std::has_single_bit(unsigned(bits)));
  if (is_timed && is_quadratic && bits > kMostQuadraticBits) {
    throw plugin::Skip(
        fmt::format("{} takes quadratic time here, and would take too long: use bits={} or fewer", strategy,
                    kMostQuadraticBits));
  }
  if (is_split(point) && (shape.has_modulus() || bits < kLeastSplitBits)) {
    throw plugin::Skip(fmt::format(
        "only a plain product of {} bits or more is split: use parallel=independent", kLeastSplitBits));
  }
}

class ProductPoint : public cpu::HostPoint {
 public:
  ProductPoint(const Point& point, const plugin::OpenOptions& options)
      : HostPoint(threads_at(point), 1, is_split(point)),
        point_(point),
        crew_size_(is_split(point) ? threads_at(point) : 1),
        checked_(point, options.code, crew_size_),
        effort_(options.code ? kUsersEffort : kOurEffort),
        random_(options.seed),
        timed_(checked_.oracle().draw_uniformly(random_)),
        checks_(options, 2) {
    if (!options.keep_directory.empty()) {
      checked_.keep(options.keep_directory);
    }
  }

  [[nodiscard]] Facts environment() const override { return checked_.facts(); }
  [[nodiscard]] double patience() const override { return 0.1; }

  // Both operands are secret.
  Trial trial_on_secret(const DrawSecret& draw) override {
    constexpr size_t kRepeats = 8;  // since one product may be quicker than the clock
    if (crew_size_ > 1) {
      return nullptr;
    }
    Operands operands = timed_;
    for (Bytes* integer : {&operands.a, &operands.b}) {
      *integer = draw(integer->size());
    }
    checked_.oracle().make_valid(operands);
    return [this, operands] {
      checked_.multiplier().load(operands);
      return cpu::time_of([&] { checked_.multiplier().run(kRepeats, {}); }).seconds;
    };
  }

 private:
  void check_before_timing() override {
    const cpu::Watch watch;
    if (expected_.empty()) {
      Operands largest = timed_;
      for (Bytes* integer : {&largest.a, &largest.b}) {
        std::ranges::fill(*integer, 0xff);
      }
      checked_.oracle().make_valid(largest);
      checked_.check(largest);
      expected_ = checked_.evaluate(timed_);
    }
    double seconds = 0;
    checks_.complete(
        3,
        [&](int64_t /*most*/) {
          seconds += cpu::time_of([&] { checked_.check(checked_.oracle().draw(random_)); }).seconds;
          return 1;
        },
        [&] { return checks_.done() < effort_.inputs && seconds < effort_.seconds; });
    count_products();
    while (multipliers_.size() < threads_at(point_) / crew_size_) {
      multipliers_.push_back(checked_.make());
      multipliers_.back()->load(timed_);
    }
  }

  void count_products() {
    const std::string& strategy = plugin::name_at(point_, kStrategyAxis);
    if (checked_.multiplier().facts.empty()) {  // only the plain strategies have nothing to say of themselves
      require_expected(plain_multiplier(strategy, shape_at(point_), &products_)->result_for(timed_));
    }
  }

  void compute(size_t thread, size_t count) override {
    multipliers_[thread / crew_size_]->run(count, {thread % crew_size_, crew_size_, barrier_});
  }

  void check(size_t thread, size_t /*count*/) override {
    if (thread < multipliers_.size()) {
      require_expected(multipliers_[thread]->take_result());
    }
  }

  void require_expected(const Bytes& result) {
    if (result != expected_) {
      checked_.oracle().check(timed_, result);
    }
  }

  void add_readings(std::vector<Reading>& readings, size_t operations, double seconds) override {
    readings.push_back(
        {kTransferTime, seconds / static_cast<double>(operations), Origin::Measured});  // it has none to make
    if (products_ > 0) {
      readings.push_back({"word_products", static_cast<double>(products_), Origin::Simulated});
    }
    readings.push_back(checks_.reading());
  }

  Point point_;
  size_t crew_size_;
  CheckedMultiplier checked_;
  Effort effort_;
  plugin::Random random_;
  Operands timed_;
  Bytes expected_;
  plugin::InputChecks checks_;
  int64_t products_ = 0;
  std::vector<std::unique_ptr<Multiplier>> multipliers_;  // one for each thread, or for all of a crew
  cpu::Crew::Barrier barrier_;
};

class CpuTarget : public plugin::Target {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    std::vector<Requirement> requirements = cpu::code_path_requirements();
    requirements.insert(requirements.begin(),
                        {plugin::requirement_of(plugin::BackEnd::Cpu), gmp_requirement()});
    return requirements;
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    skip_if_too_long(point, true);
    return std::make_unique<ProductPoint>(point, options);
  }

  Json eval(const Point& point, const Json& input) override { return evaluate(point, input, std::nullopt); }
  Json eval_code(const Point& point, const UserCode& code, const Json& input) override {
    return evaluate(point, input, code);
  }

  // Most people's routines are for the sizes of public keys, and many count their bytes in a narrow type.
  Condition inspect_code(const Point& point, const UserCode& code) override {
    const std::vector<Value> usual{256, 512, 1024};
    HostProbe probe(code, modulus_at(point));
    Condition limits = made_for(probe, point, usual);
    if (modulus_at(point).empty()) {
      limits.try_emplace("bits", usual);
    }
    return limits;
  }

  Json evaluate(Point point, const Json& input, const std::optional<UserCode>& code) {
    const bool has_size = point.contains("bits") || operation_at(point) == Operation::Montgomery;
    const Operands operands = operands_in(input, point, kBitStep, kMaxBits);
    if (code && !operands.modulus.empty()) {  // which the code may be made for
      point[kModulusAxis] = "0x" + hex_of_integer(operands.modulus);
    }
    // Karatsuba and Toom need something to split.
    constexpr int kThreeWords = 192;
    if (!has_size && !code && 8 * shape_at(point).bytes < kThreeWords) {
      return evaluate(overridden(point, {{"bits", kThreeWords}}), input, code);
    }
    skip_if_too_long(point, false);
    if (!evaluator_ || std::pair(point, code) != evaluated_) {
      evaluator_.emplace(point, code, is_split(point) ? threads_at(point) : 1);
      evaluated_ = {point, code};
    }
    return {{"result", hex_of_integer(evaluator_->evaluate(operands))}};
  }

  std::optional<CheckedMultiplier> evaluator_;  // eval() gets many lines for one point
  std::pair<Point, std::optional<UserCode>> evaluated_;
};

}  // namespace

std::unique_ptr<plugin::Target> cpu_target() {
  return std::make_unique<CpuTarget>();
}

}  // namespace mulbench::multiprecision
