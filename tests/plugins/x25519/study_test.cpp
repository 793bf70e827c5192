// The study on top of its targets: checking, metrics, eval and the thesis's claims.
#include "plugins/x25519/study.h"

#include "engine/analysis/claims.h"
#include "engine/gpu/batch_kernel.h"
#include "engine/gpu/device.h"
#include "engine/json.h"
#include "engine/run/description_check.h"
#include "plugins/x25519/checked_batch.h"
#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"
#include "tests/plugins/x25519/vectors.h"
#include "tests/support/expect_error.h"

namespace mulbench::x25519 {
namespace {

const StudyDescription& description() {
  static const StudyDescription study = X25519Study().describe();
  return study;
}

std::map<std::string, Reading> readings_at(const Point& point) {
  std::map<std::string, Reading> readings;
  for (const Reading& reading : X25519Study().open(with_defaults(description(), point), {})->sample(0)) {
    EXPECT_NO_THROW(std::ignore = description().metric(reading.metric));
    readings[reading.metric] = reading;
  }
  return readings;
}

// Leaves out or spoils one result.
class Flawed : public Implementation {
 public:
  size_t unwritten = SIZE_MAX;
  size_t spoiled = SIZE_MAX;

  BatchCost run(std::span<const Input> inputs, std::span<Element> results) override {
    for (size_t index = 0; index < inputs.size(); ++index) {
      if (index != unwritten) {
        results[index] = expected_field_product(inputs[index]);
        results[index][5] ^= index == spoiled ? 1 : 0;
      }
    }
    return {};
  }
  [[nodiscard]] Origin timing_origin() const override { return Origin::Modelled; }
  [[nodiscard]] int64_t concurrency() const override { return 3; }
  [[nodiscard]] Facts environment() const override { return {}; }
};

TEST(X25519Oracle, PassesRfc7748AndWycheproof) {
  for (const Vector& vector : rfc_vectors()) {
    EXPECT_EQ(expected_scalar_product(vector.input), vector.result) << vector.name;
  }
  const auto vectors = wycheproof_vectors();
  if (!vectors) {
    GTEST_SKIP() << kNoVectors;
  }
  int on_curve = 0;
  for (const Vector& vector : *vectors) {
    EXPECT_EQ(expected_scalar_product(vector.input), vector.result) << vector.name;
    on_curve += int{is_on_curve(vector.input.second)};
  }
  EXPECT_EQ(on_curve, 297);
}

TEST(CheckedBatch, NoticesOneBadResultAnywhere) {
  Flawed flawed;
  CheckedBatch batch(flawed, Operation::FieldMultiply, 1);
  EXPECT_NO_THROW(batch.run(1500));
  flawed.unwritten = 1499;  // the previous run left the right value there
  EXPECT_ERROR(plugin::WrongResult, batch.run(1500), "differs from OpenSSL's for a=");
  flawed.spoiled = 0;
  EXPECT_ERROR(plugin::WrongResult, batch.run(1), "a=" + std::string(64, 'f'));
}

TEST(CheckedBatch, AKeyExchangeFailsOnAnotherFunction) {
  Flawed multiplier;  // both sides would agree on the product of their keys
  EXPECT_ERROR(plugin::WrongResult,
               CheckedBatch(multiplier, Operation::ScalarMultiply, 1).check_before_timing(), "u=0900");
}

TEST(X25519Study, EveryPublishedRowAgreesWithTheDescription) {
  EXPECT_THAT(inconsistencies(description()), testing::IsEmpty());
  EXPECT_EQ(description().literature.figures.size(), 58);
}

// Guards the transcription: Table 8 is Table 7 turned over, and Table 11 follows from Tables 9 and 10.
TEST(X25519Study, TheThesisTablesAgreeWithEachOther) {
  const Literature& literature = description().literature;
  int compared = 0;
  for (const Figure& figure : literature.figures) {
    if (figure.source == "Table 8") {
      const double latency =
          literature.published_value({.paper = figure.paper, .point = figure.point, .metric = "latency"})
              .value();
      EXPECT_NEAR(figure.value, static_cast<double>(plugin::integer_at(figure.point, "threads")) / latency,
                  0.06);
      ++compared;
    }
  }
  for (Claim claim : literature.claims) {
    if (claim.name.starts_with("Table 11") || claim.name.starts_with("Table 15")) {
      const double printed = std::exchange(claim.published, std::nullopt).value();
      std::vector<Figure> own_tables;
      std::ranges::copy_if(literature.figures, std::back_inserter(own_tables),
                           [](const Figure& figure) { return figure.source.starts_with("Tables"); });
      EXPECT_NEAR(Literature{.figures = own_tables}.published_value(claim).value(), printed, 0.25)
          << claim.name;
      ++compared;
    }
  }
  EXPECT_EQ(compared, 17);
}

TEST(X25519Study, NoTimingClaimIsSettledWithoutAGpu) {
  mulbench::Run run = plan_reproduction(description(), description().literature.papers.front(), 1);
  for (PointResult& result : run.points) {
    result.status = Status::Skipped;
  }
  for (const Claim& claim : description().literature.claims) {
    const bool counts = claim.name.starts_with("Table 6") || claim.name.starts_with("Table 12");
    EXPECT_EQ(judge(claim, run).verdict, counts ? Verdict::NotComparable : Verdict::NeedsGpu) << claim.name;
  }
}

TEST(X25519Study, HostMetricsFollowFromOneTime) {
  const auto readings =
      readings_at({{"target", "cpu"}, {"strategy", "serial"}, {"threads", 2}, {"batch", 5}});
  const double seconds = readings.at("batch_time").value;
  EXPECT_DOUBLE_EQ(readings.at("throughput").value, 5 / seconds);
  EXPECT_DOUBLE_EQ(readings.at("time").value, seconds / 5);
  EXPECT_DOUBLE_EQ(readings.at("latency").value, seconds / 3);
  EXPECT_EQ(readings.at("throughput").origin, Origin::Measured);
  EXPECT_EQ(readings.at("field_inversions").value, 1);
}

TEST(X25519Study, AKernelOnACpuIsEmulatedAndHasItsStaticMetrics) {
  if (const Requirement device = gpu::target_requirement("opencl", {}); !device.found) {
    GTEST_SKIP() << device.detail;
  }
  const Point point{{"target", "opencl"},
                    {"operation", "field-multiply"},
                    {"strategy", "tuned"},
                    {"threads", 32},
                    {"batch", 50}};
  const auto readings = readings_at(point);
  EXPECT_EQ(readings.at("throughput").origin == Origin::Emulated, !gpu::open_opencl_device(0)->info().is_gpu);
  EXPECT_EQ(readings.contains("registers"), !compiled_metrics(point).empty());
}

TEST(X25519Study, EvalUsesEachOperationsNotation) {
  X25519Study study;
  const auto point = [](const char* operation, const char* strategy) {
    return with_defaults(description(),
                         {{"target", "cpu"}, {"operation", operation}, {"strategy", strategy}});
  };
  const Point ladder = point("scalar-multiply", "tuned");
  const Point product = point("field-multiply", "tuned");
  const auto [name, input, result] = rfc_vectors().front();
  const std::string scalar = to_rfc_hex(input.first);
  EXPECT_EQ(study.eval(ladder, {{"scalar", scalar}, {"u", to_rfc_hex(input.second)}})["result"],
            to_rfc_hex(result));
  EXPECT_EQ(study.eval(product, {{"a", "0x8" + std::string(63, '0')}, {"b", "2"}})["result"], "26");

  EXPECT_ERROR(std::invalid_argument, study.eval(ladder, {{"scalar", scalar}, {"u", "09"}}), "u has 1 bytes");
  EXPECT_ERROR(std::invalid_argument, study.eval(product, {{"a", std::string(65, '1')}, {"b", "1"}}),
               "a does not fit");
  const Json on_twist{{"scalar", scalar}, {"u", to_rfc_hex({2})}};
  EXPECT_ERROR(std::invalid_argument, study.eval(point("scalar-multiply", "wnaf"), on_twist), "curve");
  EXPECT_THROW(study.eval(point("scalar-multiply", "ten-lane"), on_twist), plugin::Skip);
}

}  // namespace
}  // namespace mulbench::x25519
