// The firmware of whole operations, with its keys as the secrets.
#include <gmock/gmock.h>

#include "engine/sweep/sweep.h"
#include "plugins/modexp/study.h"
#include "plugins/x25519/study.h"

namespace mulbench {
namespace {

// The secret branches and addresses, and the detail that names them.
std::tuple<int, int, std::string> leaks_of(plugin::Study&& study, const Point& point) {
  const auto opened = study.open(with_defaults(study.describe(), point), {.seed = 1, .inputs = 1});
  std::map<std::string, int> counts;
  for (int index = 0; index < opened->input_count(); ++index) {
    for (const Reading& reading : opened->sample(index)) {
      counts[reading.metric] = static_cast<int>(reading.value);
    }
  }
  return {counts.at(kSecretBranches), counts.at(kSecretAddresses), opened->remarks().detail};
}

using testing::FieldsAre;
using testing::Gt;
using testing::HasSubstr;

TEST(KeysOnAvr, ChooseAddressesInTheLadderAndNoBranch) {
  const Point ladder{{"target", "atmega2560"}, {"strategy", "tuned"}};
  EXPECT_THAT(leaks_of(x25519::X25519Study(), ladder), FieldsAre(0, Gt(0), HasSubstr("at field.S:")));
  EXPECT_THAT(leaks_of(x25519::X25519Study(), overridden(ladder, {{"operation", "field-multiply"}})),
              FieldsAre(0, 0, ""));
}

TEST(KeysOnAvr, ChooseBranchesInEveryPower) {
  const auto power = [](const char* strategy) {
    return leaks_of(modexp::ModexpStudy(),
                    {{"target", "atmega128"}, {"strategy", strategy}, {"bits", 128}, {"exponent_bits", 64}});
  };
  EXPECT_THAT(power("montgomery"), FieldsAre(1, 0, HasSubstr("at power.h:")));
  EXPECT_THAT(power("tuned"), FieldsAre(Gt(1), Gt(0), HasSubstr("secret address")));
}

}  // namespace
}  // namespace mulbench
