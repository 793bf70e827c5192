#include "tests/plugins/x25519/cuda/harness.h"

#include <algorithm>

#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"

namespace mulbench::x25519 {
namespace {

std::vector<Vector> with_results(const std::vector<Input>& inputs, Element (*oracle)(const Input&)) {
  std::vector<Vector> vectors;
  vectors.reserve(inputs.size());
  for (const Input& input : inputs) {
    vectors.push_back({to_rfc_hex(input.first) + " " + to_rfc_hex(input.second), input, oracle(input)});
  }
  return vectors;
}

}  // namespace

Point cuda_point(const std::string& strategy, const Point& changes) {
  const std::map<std::string, int64_t> lanes{
      {"serial", 1}, {"ten-lane", 10}, {"four-lane", 4}, {"dynamic", 4}, {"tuned", 1}};
  return overridden({{"target", "cuda"},
                     {"operation", "scalar-multiply"},
                     {"strategy", strategy},
                     {"threads", lanes.at(strategy)}},
                    changes);
}

std::vector<Vector> scalar_vectors(size_t count) {
  return with_results(scalar_inputs(count, 1), expected_scalar_product);
}

std::vector<Vector> field_vectors(size_t count) {
  return with_results(field_inputs(count, 1), expected_field_product);
}

std::vector<Vector> thorough_field_vectors() {
  const std::vector<Element> edges = edge_elements();
  std::vector<Input> inputs = field_inputs(200, 1);
  for (const Element& first : edges) {
    for (const Element& second : edges) {
      inputs.push_back({first, second});
    }
  }
  return with_results(inputs, expected_field_product);
}

std::vector<std::string> wrong_results(Implementation& implementation, const std::vector<Vector>& vectors) {
  std::vector<Input> inputs;
  inputs.reserve(vectors.size());
  for (const Vector& vector : vectors) {
    inputs.push_back(vector.input);
  }
  std::vector<Element> results(inputs.size());
  implementation.run(inputs, results);
  std::vector<std::string> wrong;
  for (size_t i = 0; i < vectors.size(); ++i) {
    if (results[i] != vectors[i].result) {
      wrong.push_back(vectors[i].name);
    }
  }
  return wrong;
}

std::vector<std::string> problems_with(const Point& point, const std::vector<Vector>& vectors,
                                       const cuda_stand_in::Settings& settings) {
  cuda_stand_in::reset(settings);
  std::vector<std::string> problems;
  try {
    problems = wrong_results(*open_gpu(point), vectors);
  } catch (const plugin::Skip& skip) {
    problems.push_back(std::string("skipped: ") + skip.what());
  } catch (const std::runtime_error& error) {
    problems.push_back(std::string("failed: ") + error.what());
  }
  const cuda_stand_in::Record& record = cuda_stand_in::record();
  problems.insert(problems.end(), record.complaints.begin(), record.complaints.end());
  if (record.open_contexts != 0) {
    problems.emplace_back("a context was leaked");
  }
  return problems;
}

}  // namespace mulbench::x25519
