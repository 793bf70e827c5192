#include "plugins/multiprecision/gpu/variant.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "engine/plugin/code_probe.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"

namespace mulbench::multiprecision {

namespace {

// With 16 words in a lane, tuned's Montgomery product takes 128 registers, and a quarter of its instructions
// are not multiplications. More words would leave few threads resident, and fewer would mostly shuffle.
constexpr int kBestDigit = 16;
constexpr int kMostUnrolledDigit = 32;
constexpr int kMostLanes = 32;

// Lanes that tile a warp can shuffle, so others are taken only where a digit would not fit the registers.
int lanes_for(int words, int multiple) {
  int best = 1;
  for (const bool tiles : {true, false}) {
    for (int lanes = best; lanes <= kMostLanes && words / best > (tiles ? kBestDigit : kMostUnrolledDigit);
         ++lanes) {
      best =
          words % (lanes * multiple) == 0 && (!tiles || std::has_single_bit(unsigned(lanes))) ? lanes : best;
    }
  }
  return best;
}

std::string in_capitals(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return name;
}

void require_own_function(const UserCode& code, Shape shape, int lanes) {
  if (code.imported) {
    throw plugin::Skip(code.file_name +
                       " was imported, and a GPU's compiler cannot be kept from your files. Read it, and if "
                       "you accept it give it to --kernel as your own");
  }
  if (shape.has_modulus() || lanes > 1) {
    throw plugin::Skip(
        "your own function on a GPU is a plain product on one thread: use lanes=1, and operation=multiply or "
        "square");
  }
  if (code.options !=
      CodeOptions{.defines = code.options.defines, .include_folders = code.options.include_folders}) {
    throw std::runtime_error("on a GPU your own function is (result, a, b), and takes only -D and -I");
  }
  if (code.symbol.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:") !=
      std::string::npos) {
    throw std::runtime_error("on a GPU --symbol is the plain name of a function");
  }
}

}  // namespace

Variant::Variant(const Point& point, const UserCode* code) : shape(shape_at(point)), words(shape.bytes / 4) {
  if (8 * shape.bytes < kLeastGpuBits || 8 * shape.bytes > kMostGpuBits) {
    throw plugin::Skip(fmt::format("a GPU takes {} to {} bits", kLeastGpuBits, kMostGpuBits));
  }
  const std::string& strategy = plugin::name_at(point, kStrategyAxis);
  const int asked = point.contains(kLanesAxis) ? static_cast<int>(plugin::integer_at(point, kLanesAxis)) : 0;
  const std::vector<std::string> known =
      shape.has_modulus() ? std::vector<std::string>{"sos", "cios", "fips", "tuned"}
                          : std::vector<std::string>{"schoolbook", "comba", "karatsuba", "tuned"};
  if (code != nullptr) {
    require_own_function(*code, shape, asked);
  } else if (std::ranges::count(known, strategy) == 0) {
    throw plugin::Skip(fmt::format("{} has no such kernel for a GPU: use {}", strategy, joined(known, ", ")));
  }
  const int multiple = strategy == "karatsuba" ? 2 : 1;
  lanes = code != nullptr ? 1 : asked > 0 ? asked : lanes_for(words, multiple);
  if (words % lanes != 0) {
    throw plugin::Skip(fmt::format("{} lanes do not divide {} words of 32 bits: use lanes=0", lanes, words));
  }
  if (words / lanes % multiple != 0) {
    throw plugin::Skip(fmt::format(
        "karatsuba halves a lane's words, and here it has {}: use other bits or lanes", words / lanes));
  }
  const bool is_long = words / lanes > kMostUnrolledDigit;
  has_rolled_loops = is_long || code != nullptr;
  macros = code != nullptr ? "OWN_FUNCTION=" + (code->symbol.empty() ? "mulbench_kernel" : code->symbol)
                           : "STRATEGY_" + in_capitals(strategy);
  macros += fmt::format(" OPERATION_{} WORDS={} LANES={}{}", in_capitals(to_string(name_of(shape.operation))),
                        words, lanes, is_long ? " ROLLED_CHAINS" : "");
  if (code != nullptr) {
    macros += fmt::format(" MULBENCH_WORDS={} {}", words, joined(plugin::macros_for(shape), " "));
  }
}

std::optional<gpu::CudaImage> Variant::built_image() const {
  const std::vector<gpu::CudaImage> images = cuda_images();
  const auto found = std::ranges::find(images, macros, &gpu::CudaImage::macros);
  return found == images.end() ? std::nullopt : std::optional(*found);
}

// The loops are those over the lanes' digits, over the chain, and over the batch, one inside the other.
std::vector<Reading> Variant::readings_of(const gpu::CudaImage& image) const {
  std::vector<Reading> readings = gpu::readings_of(image, kGpuKernel);
  if (readings.empty() || has_rolled_loops) {
    return readings;
  }
  if (const std::vector<int64_t> loops = gpu::sass_loops(gpu::cubin_of(image.fat_binary), kGpuKernel);
      loops.size() == (lanes > 1 ? 3U : 2U)) {
    const int64_t of_one_lane = loops[loops.size() - 2] + (lanes - 1) * loops.front();
    readings.push_back({"sass_per_product", static_cast<double>(lanes * of_one_lane), Origin::Static});
  }
  return readings;
}

gpu::TeamShape Variant::team_shape(bool on_cuda) const {
  const bool shuffles = on_cuda && lanes > 1 && kMostLanes % lanes == 0;
  return {
      .lanes = lanes, .workspace_bytes = lanes == 1 || shuffles ? 0 : shape.bytes, .whole_warps = shuffles};
}

}  // namespace mulbench::multiprecision
