#include "engine/support/json_reader.h"

#include <fmt/core.h>

#include "engine/errors.h"

namespace mulbench {
namespace {

constexpr size_t kMaxNesting = 16;         // copying and printing JSON recurse
constexpr size_t kMaxValues = 20'000'000;  // each takes 16 to 150 bytes

// Takes the events of the library's SAX interface.
class TreeBuilder {
 public:
  TreeBuilder(Json& root, const JsonFilter& filter) : root_(root), filter_(filter) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(Json::number_integer_t value) { return add(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
  bool number_float(Json::number_float_t value, const std::string& /*text*/) { return add(value); }
  bool string(const std::string& value) { return add(value); }
  bool binary(const Json::binary_t& value) { return add(value); }
  bool start_object(size_t /*size*/) { return open(Json::object()); }
  bool start_array(size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    path_.back() = name;
    return true;
  }

  template <typename Error>
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const Error& error) {
    throw error;  // NOLINT(misc-throw-by-value-catch-by-reference): the library made it
  }

 private:
  struct Open {
    Json* container;
    size_t values_before;
  };

  Json& place(Json value) {
    if (open_.size() > kMaxNesting) {
      throw InputError(fmt::format("the JSON nests deeper than {} levels", kMaxNesting));
    }
    if (++values_ > kMaxValues) {
      throw InputError(
          fmt::format("the JSON has more than the limit of {} million values", kMaxValues / 1'000'000));
    }
    if (open_.empty()) {
      return root_ = std::move(value);
    }
    Json& parent = *open_.back().container;
    return parent.is_array() ? parent.emplace_back(std::move(value))
                             : parent[path_.back()] = std::move(value);
  }

  bool add(Json value) {
    place(std::move(value));
    return true;
  }

  bool open(Json container) {
    const size_t before = values_;
    open_.push_back({&place(std::move(container)), before});
    path_.emplace_back();
    return true;
  }

  bool close() {
    const Open closed = open_.back();
    open_.pop_back();
    path_.pop_back();
    if (filter_ && !filter_(path_, *closed.container)) {
      open_.at(open_.size() - 1).container->get_ref<Json::array_t&>().pop_back();
      values_ = closed.values_before;
    }
    return true;
  }

  Json& root_;
  const JsonFilter& filter_;
  std::vector<Open> open_;
  std::vector<std::string> path_;
  size_t values_ = 0;
};

}  // namespace

Json parse_filtered(std::string_view text, const JsonFilter& filter) {
  Json root;
  TreeBuilder builder(root, filter);
  Json::sax_parse(text, &builder);
  return root;
}

Json parse_untrusted(std::string_view text) {
  return parse_filtered(text, nullptr);
}

}  // namespace mulbench
