// One message on the simulated chip, as the study runs it. Every strategy takes a step after the same number
// of cycles, so that the sides race.
#include <algorithm>
#include <bit>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/rainbow/avr/chip_machine.h"
#include "plugins/rainbow/inputs.h"
#include "plugins/rainbow/lesson/flash_map.h"
#include "plugins/rainbow/lesson/lesson.h"
#include "plugins/rainbow/oracle/signer.h"

namespace mulbench::rainbow {
namespace {

using kernels::Phase;

constexpr size_t kLongestMessage = 1024;
constexpr size_t kCells = 256;  // about the most in the map

// In the order of Phase, and of Work.
constexpr std::array kPhaseNames{"Hashing", "S⁻¹ and T⁻¹", "Layers", "Elimination", "Public map"};
constexpr std::array kWorkNames{"Flash reads", "RAM", "Logic", "Shifts", "Arithmetic", "Moves", "Control"};

// In the order of Strategy.
constexpr std::array kChipMethods{
    "Four bytes of key are multiplied at once, by masks and shifts. The words overflow the registers into "
    "RAM.",
    "Each byte of key costs a look-up in 64 KB of products. Working out its address takes longer than "
    "reading it.",
    "Each byte of key needs a logarithm and a power from the tables, and sums for their addresses.",
    "Each variable gets a table of its products in RAM, and the key streams past it into registers."};
constexpr const char* kTunedVerifying =
    "Columns whose monomials are equal are first added up, which needs no product. So the key is read out of "
    "order.";

Bytes seed_from_hex(const std::string& text) {
  Bytes seed = bytes_from_hex(text);
  if (seed.size() != kSeedBytes) {
    throw std::invalid_argument(fmt::format("must be {} bytes, not {}", kSeedBytes, seed.size()));
  }
  return seed;
}

Bytes message_from_hex(const std::string& text) {
  Bytes message = bytes_from_hex(text);
  if (message.size() > kLongestMessage) {
    throw std::invalid_argument(fmt::format("is longer than {} bytes", kLongestMessage));
  }
  return message;
}

class Race {
 public:
  Race(const Variant& variant, const Pieces& pieces)
      : variant_(variant),
        machine_(variant, pieces),
        reads_(machine_.image()),
        cell_bytes_(std::bit_ceil(image_bytes() / kCells)),
        step_cycles_(variant.parameters == kIc ? 200'000 : 10'000) {
    const std::vector<Extent> extents = extents_of(variant, machine_.image());
    regions_ = regions_by_cell(extents, cell_bytes_);
    key_start_ = std::ranges::find_if(extents, [](const Extent& each) {
                   return each.region != "program" && each.region != "tables";
                 })->start;
    lesson::View map =
        flash_grid(fmt::format("Flash in cells of {} bytes, which turn solid once data is read from them",
                               grouped(cell_bytes_)),
                   {0, 0, 12, 6}, image_bytes(), cell_bytes_);
    for (size_t cell = 0; cell < regions_.size(); ++cell) {
      map.cells.at(cell).look.role = regions_[cell];
    }
    map_ = board_.add_view(map);
    std::vector<std::string> names;
    for (size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
      if (phase == 0 || variant.signs != (static_cast<Phase>(phase) == Phase::PublicMap)) {
        phases_shown_.push_back(phase);
        names.emplace_back(kPhaseNames.at(phase));
      }
    }
    phases_ = board_.add_view(labelled(lesson::ViewKind::Bars, "Cycles by phase", {0, 6, 6, 6}, names));
    works_ = board_.add_view(labelled(lesson::ViewKind::Bars, "Cycles by instruction", {6, 6, 6, 6},
                                      {kWorkNames.begin(), kWorkNames.end()}));
    board_.set_count(board_.add_counter({"Image bytes", "flash", Origin::Static}), image_bytes());
  }

  void run(Job& job) {
    step("The image",
         fmt::format("The program and the key lie in flash. Each step from here is {} cycles, or the "
                     "end of a phase.",
                     grouped(step_cycles_)));
    machine_.run(job, [this](uint32_t address, Phase phase) { watch(address, phase); });
    end_phase(Phase::Hashing);
  }

  lesson::Trace finish(const Point& point, const Facts& input, const Facts& result) {
    const int64_t cycles = board_.total(cycles_);
    step("The result",
         fmt::format(
             "{} after {} cycles, or {:.1f} ms at 32 MHz. Without the hashing, that is {:.1f} cycles for "
             "each byte of key read.",
             variant_.signs ? "Signed" : "Found valid", grouped(cycles), static_cast<double>(cycles) / 32e3,
             static_cast<double>(cycles - machine_.cost().by_phase[0]) / static_cast<double>(key_reads_)));
    return board_.finish(point, input, result);
  }

 private:
  [[nodiscard]] size_t image_bytes() const { return machine_.image().flash.front().bytes.size(); }

  [[nodiscard]] int64_t cycles_so_far() const {
    const auto& parts = machine_.cost().by_phase;
    return std::accumulate(parts.begin(), parts.end(), int64_t{0});
  }

  [[nodiscard]] std::string explanation() const {
    if (phase_ == Phase::Hashing) {
      return "SHA-256 is the same code in every strategy, so it costs them all the same.";
    }
    if (phase_ == Phase::Elimination) {
      return "The linear system is solved in RAM. Flash is read only for tables.";
    }
    return variant_.strategy == Strategy::Tuned && !variant_.signs
               ? kTunedVerifying
               : kChipMethods.at(static_cast<size_t>(variant_.strategy));
  }

  void watch(uint32_t address, Phase phase) {
    if (phase != phase_) {
      end_phase(phase);
      phase_ = phase;
    }
    if (const std::optional<uint32_t> read = reads_.follow(address, machine_.registers())) {
      touched_.insert(static_cast<int>(*read / cell_bytes_));
      key_reads_ += *read >= key_start_ ? 1 : 0;
    }
    if (cycles_so_far() >= board_.total(cycles_) + step_cycles_) {
      step("", explanation());
    }
  }

  // `tuned` applies T⁻¹ in parts, between those of a layer. Such a part is not a stage of its own.
  void end_phase(Phase next) {
    solved_ = phase_ == Phase::Hashing ? 0 : solved_ + (phase_ == Phase::Elimination ? 1 : 0);
    in_layer_ = next != Phase::Elimination && (in_layer_ || phase_ == Phase::Layers);
    if (in_layer_) {
      return;
    }
    const std::array<std::string, kPhaseNames.size()> titles{
        "Hashing", solved_ == 0 ? "Undoing S" : "Undoing T",
        fmt::format("Making layer {} linear", solved_ + 1), fmt::format("Solving layer {}", solved_),
        "The public equations"};
    const int64_t before = std::exchange(stage_start_, cycles_so_far());
    step(titles.at(static_cast<size_t>(phase_)),
         fmt::format("{} cycles. {}", grouped(stage_start_ - before), explanation()));
  }

  void step(const std::string& title, const std::string& caption) {
    const Cost& cost = machine_.cost();
    for (const int cell : std::exchange(touched_, {})) {
      board_.set_role({map_, cell}, regions_.at(cell) + kReadSuffix);
      if (title.empty()) {
        board_.focus({map_, cell});
      }
    }
    for (int bar = 0; bar < std::ssize(phases_shown_); ++bar) {
      board_.set_text({phases_, bar}, grouped(cost.by_phase.at(phases_shown_[bar])));
    }
    for (int bar = 0; bar < std::ssize(kWorkNames); ++bar) {
      board_.set_text({works_, bar}, grouped(cost.by_work.at(bar)));
    }
    board_.set_count(cycles_, cycles_so_far());
    board_.set_count(hashing_, cost.by_phase[0]);
    board_.key_step(title, caption);
  }

  Variant variant_;
  ChipMachine machine_;
  FlashReads reads_;
  size_t cell_bytes_;
  int64_t step_cycles_;
  std::vector<std::string> regions_;  // of each cell of the map
  uint32_t key_start_ = 0;
  int64_t key_reads_ = 0;
  std::set<int> touched_;  // cells that were read since the last step
  Phase phase_ = Phase::Hashing;
  int solved_ = 0;  // layers
  bool in_layer_ = false;
  int64_t stage_start_ = 0;
  std::vector<size_t> phases_shown_;
  lesson::Recorder board_{region_roles()};
  int cycles_ = board_.add_counter({"Cycles", "cycles", Origin::Modelled});
  int hashing_ = board_.add_counter({"Hashing", "hash_cycles", Origin::Modelled});
  int map_ = 0;
  int phases_ = 0;
  int works_ = 0;
};

}  // namespace

lesson::Trace trace_chip_run(const lesson::Request& request) {
  Point point = request.point;
  point["parameters"] = point.extract("size").mapped();
  const Variant variant = variant_at(point);
  if (variant.signs || variant.strategy == Strategy::Tuned) {
    point.erase("layout");
  }
  Job job{request.operand("message", message_from_hex), Bytes(variant.parameters.signature_bytes())};
  const KeyPair keys(variant.parameters, request.operand("key_seed", seed_from_hex));
  const std::string message = hex_of_bytes(job.message);
  if (variant.signs) {
    Race race(variant, signing_pieces(variant, keys.secret));
    race.run(job);
    check_signature(keys, job);
    return race.finish(point, {{"key_seed", hex_of_bytes(keys.seed)}, {"message", message}},
                       {{"signature", hex_of_bytes(job.signature)}});
  }
  job.signature = sign(keys.secret, job.message).signature;
  Race race(variant, verifying_pieces(variant, keys.public_key));
  race.run(job);
  check_verdict(variant.parameters, keys.public_key, job);
  return race.finish(point,
                     {{"public_key", hex_of_bytes(keys.public_key)},
                      {"message", message},
                      {"signature", hex_of_bytes(job.signature)}},
                     {{"valid", job.succeeded ? "true" : "false"}});
}

}  // namespace mulbench::rainbow
