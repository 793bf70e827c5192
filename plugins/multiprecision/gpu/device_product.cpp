#include "plugins/multiprecision/gpu/device_product.h"

#include <cstring>

#include <fmt/core.h>

#include "engine/files.h"
#include "engine/gpu/source.h"
#include "engine/plugin/code_build.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"
#include "engine/support/sha256.h"

namespace mulbench::multiprecision {

namespace {

constexpr const char* kOpenClOptions =
    "-cl-std=CL1.2 -w";  // PoCL prints a count of warnings, and not the warnings
constexpr uint32_t kUnwritten = 0xa5a5a5a5;

// "128 registers, 3004 instructions"
std::string summary_of(const std::vector<Reading>& readings) {
  const Facts nouns{{"registers", "registers"},
                    {"spill_bytes", "bytes of spills"},
                    {"frame_bytes", "bytes of stack frame"},
                    {"sass_instructions", "instructions in all"},
                    {"sass_per_product", "for one product"}};
  std::vector<std::string> parts;
  parts.reserve(readings.size());
  for (const Reading& reading : readings) {
    parts.push_back(fmt::format("{} {}", reading.value, nouns.at(reading.metric)));
  }
  return joined(parts, ", ");
}

// As kernels/product.cu reads them: word w of operation i is at w * count + i.
std::vector<uint32_t> packed(std::span<const Bytes> rows, size_t count) {
  std::vector<uint32_t> words(rows.front().size() / 4 * count);
  for (size_t at = 0; at < words.size(); at += count) {
    for (size_t index = 0; index < count; ++index) {
      if (index < rows.size()) {
        std::memcpy(&words[at + index], &rows[index][at / count * 4], 4);
      } else {
        words[at + index] = words[at + index - rows.size()];
      }
    }
  }
  return words;
}

Bytes column_of(std::span<const uint32_t> words, size_t index, size_t count) {
  Bytes integer(words.size_bytes() / count);
  for (size_t word = 0; word < words.size() / count; ++word) {
    std::memcpy(&integer[4 * word], &words[word * count + index], 4);
  }
  return integer;
}

}  // namespace

DeviceProduct::DeviceProduct(const Point& point, const std::optional<UserCode>& code,
                             const std::filesystem::path& keep_directory)
    : on_cuda_(plugin::name_at(point, kTargetAxis) == "cuda"),
      variant_(point, code ? &*code : nullptr),
      oracle_(variant_.shape, modulus_at(point)) {
  const UserCode* own = code ? &*code : nullptr;
  const std::string source = gpu::whole_source(variant_.macros, own, opencl_source());
  if (!keep_directory.empty()) {
    write_file(keep_directory / (on_cuda_ ? "product.cu" : "product.cl"), source);
  }
  try {
    std::unique_ptr<gpu::Device> device = open_or_report(point, own, keep_directory);
    const std::optional<gpu::CudaImage> image =
        on_cuda_ ? compile(own, device->info().architecture) : variant_.built_image();
    const gpu::Program program = on_cuda_
                                     ? gpu::Program{image.value().fat_binary, {}, image->ptx_architecture}
                                     : gpu::Program{source, kOpenClOptions};
    kernel_.emplace(point, variant_.team_shape(on_cuda_), std::move(device), program, kGpuKernel);
    facts = kernel_->facts();
    exact = kernel_->readings();
    // Ours is one source for every size, and points that differ in this hash are kept apart.
    facts[kCodeHashFact] = sha256_hex(
        own != nullptr ? source
                       : std::string(opencl_source()).append(on_cuda_ ? image.value().nvcc_version : ""));
    if (image) {
      facts.merge(gpu::facts_of(*image));
      std::ranges::copy(variant_.readings_of(*image), std::back_inserter(exact));
    }
    if (on_cuda_ && !keep_directory.empty()) {
      write_file(keep_directory / "product.ptx", gpu::ptx_of(program.code));
    }
  } catch (const gpu::Unavailable& error) {
    throw plugin::Skip(error.what());
  } catch (const Declined& declined) {
    throw plugin::Skip(declined.what());
  }
  facts.insert({{"compiler_options", variant_.macros}, {"oracle", openssl::version()}});
}

std::optional<gpu::CudaImage> DeviceProduct::compile(const UserCode* code, int architecture) {
  const std::optional<gpu::CudaImage> built = variant_.built_image();
  return built ? built : compiled_.emplace(opencl_source(), variant_.macros, architecture, code).image();
}

// Without a card, a user's kernel is still worth compiling. One of ours is compiled only if it is to be kept.
std::unique_ptr<gpu::Device> DeviceProduct::open_or_report(const Point& point, const UserCode* code,
                                                           const std::filesystem::path& keep_directory) {
  try {
    return gpu::open_device(point);
  } catch (const gpu::Unavailable& error) {
    if (!on_cuda_ || (code == nullptr && keep_directory.empty() && !variant_.built_image())) {
      throw;
    }
    const gpu::CudaImage image = compile(code, 0).value();
    if (!keep_directory.empty()) {
      write_file(keep_directory / "product.ptx", gpu::ptx_of(image.fat_binary));
    }
    throw gpu::Unavailable(fmt::format("compiled for sm_{}: {}. Not run: {}", gpu::kMeasuredArchitecture,
                                       summary_of(variant_.readings_of(image)), error.what()));
  }
}

size_t DeviceProduct::bytes_per_operation() const {
  return variant_.shape.bytes * size_t{variant_.shape.is_square() ? 3U : 4U};
}

Cases DeviceProduct::cases_of(std::vector<Operands> inputs, uint32_t chain) {
  Cases cases{std::move(inputs), {}, chain};
  const Shape shape = variant_.shape;
  for (Operands link : cases.inputs) {
    Bytes& result = cases.results.emplace_back();
    for (uint32_t left = chain; left > 0; --left) {
      result = oracle_.expected(link);
      for (int byte = 0; byte < shape.bytes; ++byte) {
        link.a[byte] = result[byte] ^ (shape.has_modulus() ? 0 : result[shape.bytes + byte]);
      }
    }
  }
  return cases;
}

gpu::BatchTime DeviceProduct::launch(std::span<const Operands> inputs, size_t count, uint32_t chain,
                                     std::vector<uint32_t>& results) {
  std::vector<Bytes> rows;
  for (const Operands& input : inputs) {
    Bytes& row = rows.emplace_back(input.a);
    row.insert(row.end(), input.b.begin(), input.b.end());
    row.insert(row.end(), input.modulus.begin(), input.modulus.end());
  }
  results.assign(oracle_.result_bytes() / 4 * count, kUnwritten);
  try {
    return kernel_->run(packed(rows, count), results, static_cast<int64_t>(count),
                        {static_cast<uint32_t>(kernel_->grid().teams_per_block()), chain});
  } catch (const gpu::Unavailable& error) {
    throw plugin::Skip(error.what());
  }
}

Bytes DeviceProduct::result_for(const Operands& operands) {
  std::vector<uint32_t> words;
  launch({&operands, 1}, 1, 1, words);
  return column_of(words, 0, 1);
}

gpu::BatchTime DeviceProduct::run(const Cases& cases, size_t count, bool shrinks) {
  std::vector<uint32_t> words;
  const gpu::BatchTime spent = launch(cases.inputs, count, cases.chain, words);
  const std::vector<uint32_t> expected = packed(cases.results, count);
  if (words == expected) {
    return spent;
  }
  const size_t index = (std::ranges::mismatch(words, expected).in1 - words.begin()) % count;
  const Operands& input = cases.inputs[index % cases.inputs.size()];
  const auto fails = [this](const Operands& each) { return !oracle_.accepts(each, result_for(each)); };
  if (shrinks && fails(input)) {
    const Operands simplest = plugin::shrunk(input, oracle_, fails, 400);
    oracle_.check(simplest, result_for(simplest));
  }
  if (cases.chain == 1) {
    oracle_.check(input, column_of(words, index, count));
  }
  throw plugin::WrongResult(
      fmt::format("a chain of {} products differs from OpenSSL's for {}", cases.chain, input.to_string()),
      {});
}

}  // namespace mulbench::multiprecision
