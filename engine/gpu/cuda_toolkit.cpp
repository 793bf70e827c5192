#include "engine/gpu/cuda_toolkit.h"

#include <algorithm>
#include <regex>
#include <sstream>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/gpu/device.h"
#include "engine/gpu/source.h"
#include "engine/plugin/code_build.h"
#include "engine/support/sha256.h"

namespace mulbench::gpu {

namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMostCachedBytes = 64U << 20U;

std::optional<fs::path> first_that_exists(const std::vector<fs::path>& files) {
  const auto found = std::ranges::find_if(files, [](const fs::path& file) { return fs::exists(file); });
  return found == files.end() ? std::nullopt : std::optional(*found);
}

// The usual ones, after that of the nvcc on the path.
std::vector<fs::path> in_each_toolkit(std::initializer_list<const char*> files) {
  std::vector<fs::path> roots{"/usr/local/cuda", "/opt/cuda"};
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
    if (const char* root = std::getenv(variable)) {
      roots.insert(roots.begin(), root);
    }
  }
  if (const std::optional<fs::path> nvcc = find_program("nvcc")) {
    roots.insert(roots.begin(), fs::weakly_canonical(*nvcc).parent_path().parent_path());
  }
  std::vector<fs::path> paths;
  for (const fs::path& root : roots) {
    std::ranges::transform(files, std::back_inserter(paths), [&](const char* file) { return root / file; });
  }
  return paths;
}

std::string output_of_nvcc(const fs::path& nvcc, const char* option) {
  Tool tool({nvcc.string(), option}, fs::temp_directory_path());
  tool.wait(std::chrono::seconds(30));
  return tool.output();
}

std::vector<int> architectures_of(const fs::path& nvcc) {
  std::istringstream lines(output_of_nvcc(nvcc, "--list-gpu-arch"));
  std::vector<int> architectures;
  for (std::string word; lines >> word && word.starts_with("compute_");) {
    architectures.push_back(std::stoi(word.substr(word.find('_') + 1)));
  }
  if (architectures.empty()) {
    throw Unavailable(nvcc.string() + " does not run; install the CUDA Toolkit again");
  }
  return architectures;
}

}  // namespace

fs::path device_runtime_library() {
  const auto library =
      first_that_exists(in_each_toolkit({"lib64/libcudadevrt.a", "lib/libcudadevrt.a",
                                         "lib/x86_64-linux-gnu/libcudadevrt.a", "lib/x64/cudadevrt.lib"}));
  if (!library) {
    throw Unavailable(
        "launching from the device needs NVIDIA's libcudadevrt on this machine; install the CUDA Toolkit, or "
        "set CUDA_HOME");
  }
  return *library;
}

CompiledCuda::CompiledCuda(std::string_view source, std::string macros, int architecture,
                           const UserCode* code)
    : macros_(std::move(macros)) {
  const std::optional<fs::path> nvcc = first_that_exists(in_each_toolkit({"bin/nvcc"}));
  if (!nvcc) {
    throw Unavailable(
        "this kernel has to be compiled, and there is no nvcc; install the CUDA Toolkit, or use "
        "target=opencl");
  }
  const std::string about = output_of_nvcc(*nvcc, "--version");
  std::smatch version;
  version_ = std::regex_search(about, version, std::regex("V([0-9.]+)")) ? version.str(1) : "unknown";
  const std::vector<int> known = architectures_of(*nvcc);
  oldest_ = std::ranges::min(known);
  is_measured_ = std::ranges::count(known, kMeasuredArchitecture) > 0;
  std::string codes = fmt::format("-code=compute_{}", oldest_);
  for (const int each : known) {
    codes += each == architecture || each == kMeasuredArchitecture ? fmt::format(",sm_{}", each) : "";
  }

  // The file has the report, a null, and the fat binary.
  const fs::path cached = cache_directory() / "cuda" /
                          sha256_hex(fmt::format("{}\n{}\n{}\n{}", version_, codes, macros_, source));
  if (code == nullptr && fs::exists(cached)) {
    const std::string both = read_bytes(cached, kMostCachedBytes);
    const size_t end = both.find('\0');
    report_ = both.substr(0, end);
    fat_binary_ = both.substr(end + 1);
    return;
  }

  const CodeBuild build(code != nullptr ? *code : UserCode{.file_name = "kernel.cu", .content = "0a"});
  write_file(build.folder() / "launched.cu", whole_source(macros_, code, source));
  const std::vector<std::string> command{nvcc->string(),
                                         "-fatbin",
                                         "-Xfatbin",
                                         "-compress=false",
                                         "-Xptxas",
                                         "-v",
                                         "-Wno-deprecated-gpu-targets",
                                         fmt::format("-arch=compute_{}", oldest_),
                                         codes,
                                         "launched.cu",
                                         "-o",
                                         "kernel.fatbin"};
  report_ = build.run_to_build(command);
  fat_binary_ = build.read("kernel.fatbin");
  if (code == nullptr) {
    try {
      make_folder(cached.parent_path());
      write_file(cached, report_ + '\0' + fat_binary_);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is then compiled again
    }
  }
}

CudaImage CompiledCuda::image() const {
  return {macros_, version_, oldest_, is_measured_ ? kMeasuredArchitecture : 0, fat_binary_, report_, {}};
}

}  // namespace mulbench::gpu
