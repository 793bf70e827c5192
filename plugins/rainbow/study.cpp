#include "plugins/rainbow/study.h"

#include <algorithm>

#include "engine/hex.h"
#include "engine/json.h"
#include "plugins/rainbow/oracle/hash.h"
#include "plugins/rainbow/oracle/signer.h"
#include "plugins/rainbow/oracle/verifier.h"

namespace mulbench::rainbow {
namespace {

Json steps_of(const Attempt& attempt) {
  Json systems = Json::array();
  for (const LayerSystem& system : attempt.systems) {
    std::vector<std::string> rows(system.rows.size());
    std::ranges::transform(system.rows, rows.begin(), hex_of_bytes);
    systems.push_back({{"rows", rows}, {"singular", system.oil.empty()}, {"oil", hex_of_bytes(system.oil)}});
  }
  return {{"salt", hex_of_bytes(attempt.salt)},
          {"vinegar", hex_of_bytes(attempt.vinegar)},
          {"target", hex_of_bytes(attempt.target)},
          {"central_target", hex_of_bytes(attempt.central_target)},
          {"systems", systems}};
}

}  // namespace

void MachineTarget::load(const Point& point, const Bytes& key) {
  if (loaded_.machine && loaded_.point == point && loaded_.key == key) {
    return;
  }
  const Variant variant = variant_at(point);
  Loaded next{point, key};
  if (variant.signs) {
    require_length("key_seed", key, kSeedBytes);
    next.keys = std::make_unique<KeyPair>(variant.parameters, key);
  }
  const Pieces pieces =
      variant.signs ? signing_pieces(variant, next.keys->secret) : verifying_pieces(variant, key);
  next.machine = make_machine(point, pieces);
  loaded_ = std::move(next);
}

Job MachineTarget::run_checked(const Point& point, const Json& input) {
  const Variant variant = variant_at(point);
  const auto field = [&](const char* name) { return plugin::operand_in(input, name, bytes_from_hex); };
  load(point, field(variant.signs ? "key_seed" : "public_key"));
  const size_t length = variant.parameters.signature_bytes();
  Job job{field("message"), variant.signs ? Bytes(length) : field("signature")};
  require_length("signature", job.signature, length);
  loaded_.machine->run(job);
  if (variant.signs) {
    check_signature(*loaded_.keys, job);
  } else {
    check_verdict(variant.parameters, loaded_.key, job);
  }
  return job;
}

Json MachineTarget::output_of(const Job& done) const {
  if (!loaded_.keys) {
    return {{"valid", done.succeeded}};
  }
  return {{"signature", hex_of_bytes(done.signature)},
          {"public_key", hex_of_bytes(loaded_.keys->public_key)}};
}

Json MachineTarget::eval(const Point& point, const Json& input) {
  return output_of(run_checked(point, input));
}

// The steps are those of the plain code, whose answer the strategy has just given too.
Json MachineTarget::trace(const Point& point, const Json& input) {
  const Job job = run_checked(point, input);
  const Parameters parameters = variant_at(point).parameters;
  Json output = output_of(job);
  if (loaded_.keys) {
    for (const Attempt& attempt : sign(loaded_.keys->secret, job.message).attempts) {
      output["attempts"].push_back(steps_of(attempt));
    }
  } else {
    const ByteView signature = job.signature;
    output["target"] = hex_of_bytes(target_of(parameters, job.message, signature.last(kSaltBytes)));
    output["public_map"] =
        hex_of_bytes(public_map(parameters, loaded_.key, signature.first(parameters.variables())));
  }
  return output;
}

}  // namespace mulbench::rainbow
