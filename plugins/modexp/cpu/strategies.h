// Each strategy on the host. They throw std::invalid_argument for a problem that they cannot take, and
// plugin::Skip if the build or the processor lacks what they need.
#pragma once

#include <filesystem>

#include "engine/description.h"
#include "plugins/modexp/calculation.h"
#include "plugins/modexp/cpu/digit_kernels.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

struct Prepared {
  std::unique_ptr<Calculation> calculation;
  Facts environment;
};

Prepared prepare_method(const Settings& settings, const Problem& problem);
Prepared prepare_tuned(const Settings& settings, const Problem& problem);
// One to eight problems for `tuned-batch`, and otherwise one.
Prepared prepare_constant_time(const Settings& settings, std::span<const Problem> problems);
// One of the three tuned strategies, on these products.
std::unique_ptr<Calculation> prepare_on_digits(const std::string& strategy, std::span<const Problem> problems,
                                               const DigitKernels& kernels);
// One or two problems.
Prepared prepare_openssl_pair(std::span<const Problem> problems);
Prepared prepare_openssl(const Settings& settings, const Problem& problem);
Prepared prepare_gmp(const Problem& problem);
// (result, base, exponent, modulus, bytes, exponent_bytes). It has run once under guard, or this throws
// cpu::HostFault.
Prepared prepare_own(const UserCode& code, const Problem& problem);
void keep_own(const UserCode& code, const std::filesystem::path& directory);

// Runs the strategy that the settings name, once.
Bytes solve_on_cpu(const Settings& settings, const Problem& problem);

// How many problems the strategy takes in one call.
size_t group_size(const Settings& settings);
// For up to that many.
std::vector<Bytes> solve_on_cpu(const Settings& settings, std::span<const Problem> problems);

// Runs it once.
std::vector<Bytes> answers_of(Calculation& calculation, size_t count);

// By trial. It is the `code_path` for prepare_openssl().
std::string fastest_openssl_call(const Problem& problem);

Requirement gmp_requirement();

}  // namespace mulbench::modexp
