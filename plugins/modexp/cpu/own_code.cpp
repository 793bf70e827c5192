// A user's power on the host.
#include <fmt/core.h>

#include "engine/cpu/host_call.h"
#include "engine/hex.h"
#include "engine/plugin/openssl.h"
#include "engine/plugin/study.h"
#include "plugins/modexp/cpu/strategies.h"

namespace mulbench::modexp {

namespace {

// A point prepares hundreds of problems with one function.
std::shared_ptr<const cpu::HostFunction> built(const UserCode& code) {
  thread_local std::pair<UserCode, std::shared_ptr<const cpu::HostFunction>> last;
  if (!code.options.arguments.empty()) {
    throw plugin::Skip(
        "--arguments is for products. On the CPU this function is (result, base, exponent, modulus, bytes, "
        "exponent_bytes)");
  }
  if (!last.second || last.first != code) {
    last = {code, std::make_shared<cpu::HostFunction>(code)};
  }
  return last.second;
}

class OwnCalculation : public Calculation {
 public:
  explicit OwnCalculation(cpu::HostCall call) : call_(std::move(call)) {}

  void run() override { call_.run(1); }
  Bytes take_answer(size_t /*place*/) override { return trimmed(call_.take_result()); }

 private:
  cpu::HostCall call_;
};

}  // namespace

Prepared prepare_own(const UserCode& code, const Problem& problem) {
  constexpr double kPatienceSeconds = 10;
  const size_t bytes = problem.modulus.size();
  const size_t exponent_bytes = std::max<size_t>(problem.exponent.size(), 1);
  const std::shared_ptr<const cpu::HostFunction> function = built(code);
  cpu::HostCall call(function, {{"result", bytes},
                                {"base", bytes},
                                {"exponent", exponent_bytes},
                                {"modulus", bytes},
                                {"bytes", 0, bytes},
                                {"exponent_bytes", 0, exponent_bytes}});
  const openssl::BigNumber base = openssl::big_number(problem.base);
  openssl::require(BN_mod(base.get(), base.get(), openssl::big_number(problem.modulus).get(),
                          openssl::big_context().get()) == 1);
  call.set("base", openssl::bytes_of(*base));
  call.set("exponent", problem.exponent);
  call.set("modulus", problem.modulus);
  try {
    call.run_watched(kPatienceSeconds);
  } catch (const cpu::HostFault& fault) {
    throw cpu::HostFault(fmt::format("{}, for base={} exponent={} modulus={}", fault.what(),
                                     hex_of_integer(openssl::bytes_of(*base)),
                                     hex_of_integer(problem.exponent), hex_of_integer(problem.modulus)));
  }
  return {std::make_unique<OwnCalculation>(std::move(call)), function->facts()};
}

void keep_own(const UserCode& code, const std::filesystem::path& directory) {
  built(code)->keep(directory);
}

}  // namespace mulbench::modexp
