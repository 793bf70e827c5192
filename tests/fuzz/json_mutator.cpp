#include <algorithm>
#include <random>
#include <sstream>

#include "engine/json.h"
#include "tests/fuzz/fuzz.h"

namespace mulbench::fuzz {
namespace {

// Empty unless all of the text is JSON.
std::vector<Json> documents_in(const std::string& text) {
  std::vector<Json> documents;
  try {
    if (Json::accept(text)) {
      return std::vector<Json>(1, parse_untrusted(text));
    }
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      documents.push_back(parse_untrusted(line));
    }
  } catch (const std::exception&) {
    documents.clear();
  }
  return documents;
}

void list_values(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (value.is_structured()) {
    for (Json& member : value) {
      list_values(member, values);
    }
  }
}

const Json& edge_values() {
  static const Json values = Json::parse(R"([null, true, false, 0, 1, -1, 2, 0.5, 1e308, -1e308, 5e-324, 1000,
      2147483647, -2147483648, 9223372036854775807, -9223372036854775808, 18446744073709551615,
      "", "\u0000", "0x1", "=1", "é\n", "pending", "failed", "published", "stacked", "scatter", "heat-map",
      "crossover", "ranking", [], {}, [[]], [{}]])");
  return values;
}

void change(std::vector<Json>& documents, std::minstd_rand& random) {
  std::vector<Json*> values;
  for (Json& document : documents) {
    list_values(document, values);
  }
  Json& target = *values[random() % values.size()];
  const bool shrinks_or_grows = target.is_structured() && !target.empty() && random() % 4 != 0;
  if (shrinks_or_grows) {
    const auto member = std::next(target.begin(), static_cast<ptrdiff_t>(random() % target.size()));
    if (target.is_array() && random() % 2 == 0) {
      target.push_back(Json(*member));
    } else {
      target.erase(member);
    }
  } else if (random() % 2 == 0) {
    target = edge_values()[random() % edge_values().size()];
  } else {
    // A value of the same type from elsewhere is often a name that means something.
    std::erase_if(values, [&](const Json* other) { return other->type() != target.type(); });
    target = Json(*values[random() % values.size()]);
  }
}

}  // namespace

size_t mutate_json(uint8_t* data, size_t size, size_t max_size, unsigned seed,
                   size_t (*mutate_bytes)(uint8_t*, size_t, size_t)) {
  std::minstd_rand random(seed);
  std::vector<Json> documents =
      random() % 8 == 0 ? std::vector<Json>() : documents_in(std::string(data, data + size));
  std::string text;
  if (!documents.empty()) {
    change(documents, random);
    for (const Json& document : documents) {
      text += to_line(document) + '\n';
    }
  }
  if (text.empty() || text.size() > max_size) {
    return mutate_bytes(data, size, max_size);
  }
  std::ranges::copy(text, data);
  return text.size();
}

}  // namespace mulbench::fuzz
