// Every strategy on both targets, against the plain signer and verifier.
#include <algorithm>
#include <cstdlib>
#include <set>

#include <gtest/gtest.h>

#include "plugins/rainbow/avr/chip_machine.h"
#include "plugins/rainbow/cpu/cpu_machine.h"
#include "plugins/rainbow/inputs.h"
#include "plugins/rainbow/oracle/hash.h"
#include "plugins/rainbow/oracle/signer.h"
#include "plugins/rainbow/oracle/verifier.h"

namespace mulbench::rainbow {
namespace {

using kernels::Layout;

constexpr std::array kStrategies{Strategy::Subfield, Strategy::FullTable, Strategy::LogTable,
                                 Strategy::Tuned};

using Machines = std::map<std::string, std::unique_ptr<Machine>>;

void add_machines(const Variant& variant, const Pieces& pieces, bool with_chip, Machines& machines) {
  const std::string name = std::string(kStrategyNames.at(static_cast<size_t>(variant.strategy))) + " " +
                           kLayoutNames.at(static_cast<size_t>(variant.layout));
  if (with_chip) {
    machines[name + " on the chip"] = std::make_unique<ChipMachine>(variant, pieces);
  }
  machines[name + " on cpu"] = cpu_machine(variant, pieces);
  if (variant.strategy == Strategy::Tuned) {
    setenv("MULBENCH_PORTABLE", "1", 1);
    machines["portable"] = cpu_machine(variant, pieces);
    unsetenv("MULBENCH_PORTABLE");
    EXPECT_EQ(machines["portable"]->environment().at("code_path"), "portable");
  }
}

// On the chip, only those from `slowest` on.
Machines signers(const SecretKey& key, Strategy slowest = Strategy::Subfield) {
  Machines machines;
  for (const Strategy strategy : kStrategies) {
    const Variant variant{true, strategy, key.parameters};
    add_machines(variant, signing_pieces(variant, key), strategy >= slowest, machines);
  }
  return machines;
}

Machines verifiers(const Parameters& parameters, ByteView public_key, Strategy slowest = Strategy::Subfield) {
  Machines machines;
  for (const Strategy strategy : kStrategies) {
    for (const Layout layout : {Layout::Triangular, Layout::Packed, Layout::ByMonomial}) {
      if (const Variant variant{false, strategy, parameters, layout};
          strategy != Strategy::Tuned || layout == Layout::ByMonomial) {
        add_machines(variant, verifying_pieces(variant, public_key), strategy >= slowest, machines);
      }
    }
  }
  return machines;
}

void expect_signatures(const Machines& machines, const SecretKey& key, ByteView public_key,
                       const Bytes& message) {
  const Bytes expected = sign(key, message).signature;
  for (const auto& [name, machine] : machines) {
    Job job{message, Bytes(expected.size())};
    machine->run(job);
    EXPECT_TRUE(job.succeeded) << name;
    EXPECT_EQ(job.signature, expected) << name;
    EXPECT_TRUE(verify(key.parameters, public_key, message, job.signature)) << name;
  }
}

void expect_verdicts(const Machines& machines, const Bytes& message, const Bytes& signature, bool valid) {
  for (const auto& [name, machine] : machines) {
    Job job{message, signature, !valid};
    machine->run(job);
    EXPECT_EQ(job.succeeded, valid) << name;
  }
}

Bytes message_number(unsigned number) {
  return sha256({Bytes{static_cast<uint8_t>(number), static_cast<uint8_t>(number >> 8U)}});
}

// Whose first attempt finds that layer singular, and whose second succeeds.
Bytes message_with_a_retry(const SecretKey& key, size_t layer) {
  for (unsigned number = 0;; ++number) {
    const Signing signing = sign(key, message_number(number));
    if (signing.attempts.size() == 2 && signing.attempts[0].systems.size() == layer + 1) {
      return message_number(number);
    }
  }
}

// Each system is a shifted identity, so most columns must look for their pivot, and most factors are zero.
SecretKey key_with_zero_pivots(const Parameters& parameters) {
  SecretKey key = secret_key_from(parameters, Bytes(kSeedBytes, 9));
  for (Layer& layer : key.layers) {
    for (size_t equation = 0; equation < layer.oil(); ++equation) {
      std::ranges::fill(layer.vinegar_oil[equation], Bytes(layer.oil()));
      layer.oil_linear[equation] = Bytes(layer.oil());
      layer.oil_linear[equation][(equation + 3) % layer.oil()] = 1 + equation;
    }
  }
  return key;
}

TEST(RainbowStrategies, AllMakeTheSameSignatureAtFullSize) {
  const KeyPair keys(kIc, Bytes(kSeedBytes, 1));
  expect_signatures(signers(keys.secret), keys.secret, keys.public_key, message_number(0));
}

TEST(RainbowStrategies, ASingularSystemForcesARetry) {
  for (const Parameters& parameters : {kSmall, kIc}) {
    const KeyPair keys(parameters, Bytes(kSeedBytes, 2));
    const Machines machines =
        signers(keys.secret, parameters == kIc ? Strategy::LogTable : Strategy::Subfield);
    for (const size_t layer : {0, 1}) {
      expect_signatures(machines, keys.secret, keys.public_key, message_with_a_retry(keys.secret, layer));
    }
  }
}

TEST(RainbowStrategies, ZeroPivotsAreSwappedAway) {
  for (const Parameters& parameters : {kSmall, kIc}) {
    const SecretKey key = key_with_zero_pivots(parameters);
    expect_signatures(signers(key, parameters == kIc ? Strategy::Tuned : Strategy::Subfield), key,
                      public_key_of(key), message_number(0));
  }
}

TEST(RainbowStrategies, AKeyThatIsAlwaysSingularFailsInsteadOfHanging) {
  SecretKey key = key_with_zero_pivots(kSmall);
  key.layers[0].oil_linear[0] = Bytes(kSmall.first_oil);
  EXPECT_THROW(sign(key, {}), std::runtime_error);
  for (const auto& [name, machine] : signers(key, Strategy::Tuned)) {
    Job job{{}, Bytes(kSmall.signature_bytes()), true};
    machine->run(job);
    EXPECT_FALSE(job.succeeded) << name;
  }
}

TEST(RainbowStrategies, MessagesOfAnyLengthAreHashed) {
  const KeyPair keys(kSmall, Bytes(kSeedBytes, 3));
  const Machines signing = signers(keys.secret, Strategy::Tuned);
  const Machines verifying = verifiers(kSmall, keys.public_key, Strategy::Tuned);
  for (const size_t length : {0, 1, 55, 56, 63, 64, 65, 119, 120, 128, 17'000}) {
    SCOPED_TRACE(length);
    Bytes message(length);
    std::ranges::generate(message, [next = length]() mutable { return next += 37 + next / 251; });
    expect_signatures(signing, keys.secret, keys.public_key, message);
    expect_verdicts(verifying, message, sign(keys.secret, message).signature, true);
  }
}

// The key's constant is changed to make each of these a valid signature, and then to spoil one equation.
TEST(RainbowStrategies, DegenerateSignaturesAreJudgedOnEveryEquation) {
  for (const Parameters& parameters : {kSmall, kIc}) {
    Bytes public_key = KeyPair(parameters, Bytes(kSeedBytes, 4)).public_key;
    const std::span constant = std::span(public_key).last(parameters.equations() + 1);
    const Strategy slowest = parameters == kIc ? Strategy::Tuned : Strategy::Subfield;
    for (const Bytes& pattern : {Bytes{0}, Bytes{1}, Bytes{0xff, 0, 0, 0x12, 0, 100, 200}}) {
      Bytes signature(parameters.signature_bytes());
      std::ranges::generate(signature, [&, next = 0]() mutable { return pattern[next++ % pattern.size()]; });
      const Bytes values =
          public_map(parameters, public_key, std::span(signature).first(parameters.variables()));
      const Bytes target = target_of(parameters, {}, std::span(signature).last(kSaltBytes));
      for (size_t equation = 0; equation < values.size(); ++equation) {
        constant[equation] ^= values[equation] ^ target[equation];
      }
      expect_verdicts(verifiers(parameters, public_key, slowest), {}, signature, true);
      constant[pattern[0] == 0 ? 0 : parameters.equations() - 1] ^= 1;
      expect_verdicts(verifiers(parameters, public_key, slowest), {}, signature, false);
    }
  }
}

Cost cost_of_signing(ChipMachine& machine, const SecretKey& key, const Bytes& message) {
  Job job{message, Bytes(key.parameters.signature_bytes())};
  machine.run(job);
  EXPECT_EQ(job.signature, sign(key, message).signature);
  return machine.cost();
}

// A path is a hash of the address of every instruction executed. No message needs a retry, and each key's
// first has a zero among its vinegar.
std::set<uint64_t> signing_paths(const Variant& variant, unsigned messages_for_each_key) {
  std::set<uint64_t> paths;
  for (const SecretKey& key : {secret_key_from(variant.parameters, Bytes(kSeedBytes, 5)),
                               secret_key_from(variant.parameters, Bytes(kSeedBytes, 6)),
                               key_with_zero_pivots(variant.parameters)}) {
    ChipMachine machine(variant, signing_pieces(variant, key));
    for (unsigned number = 0, used = 0; used < messages_for_each_key; ++number) {
      const std::vector<Attempt> attempts = sign(key, message_number(number)).attempts;
      if (attempts.size() == 1 && (used > 0 || std::ranges::count(attempts[0].vinegar, 0) != 0)) {
        paths.insert(cost_of_signing(machine, key, message_number(number)).path);
        ++used;
      }
    }
  }
  return paths;
}

TEST(RainbowTuned, SigningExecutesTheSameInstructionsForEveryKeyAndMessage) {
  EXPECT_EQ(signing_paths({true, Strategy::Tuned, kIc}, 4).size(), 1);
  EXPECT_EQ(signing_paths({true, Strategy::Tuned, kSmall}, 40).size(), 1);
  // The same check sees the branches of a strategy that has them.
  EXPECT_EQ(signing_paths({true, Strategy::LogTable, kSmall}, 2).size(), 6);
}

}  // namespace
}  // namespace mulbench::rainbow
