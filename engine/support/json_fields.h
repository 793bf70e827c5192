// Reads the fields of JSON that another program wrote. The library would cast 1e308 to an int, which is
// undefined.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "engine/json.h"

namespace mulbench {

template <typename Type>
concept WholeNumber = std::integral<Type> && !std::same_as<Type, bool>;

// Throws Json::type_error, as a field of any other wrong type does.
template <WholeNumber Type>
Type whole_number(const Json& in) {
  const auto fits = [&] {
    if (in.is_number_float()) {
      const auto number = in.get<double>();
      return std::abs(number) < 0x1p63 && number == std::floor(number) &&
             std::in_range<Type>(static_cast<int64_t>(number));
    }
    return in.is_number_unsigned() ? std::in_range<Type>(in.get<uint64_t>())
                                   : std::in_range<Type>(in.get<int64_t>());
  };
  if (!fits()) {
    constexpr int kWrongType = 302;
    throw Json::type_error::create(kWrongType, in.dump() + " is not a whole number in range", &in);
  }
  return in.get<Type>();
}

template <typename Type>
void read_json(const Json& in, Type& value) {
  in.get_to(value);
}

template <WholeNumber Type>
void read_json(const Json& in, Type& value) {
  value = whole_number<Type>(in);
}

template <WholeNumber Type>
void read_json(const Json& in, std::vector<Type>& values) {
  values.clear();
  for (const Json& element : in.get_ref<const Json::array_t&>()) {
    values.push_back(whole_number<Type>(element));
  }
}

// Leaves the value as it is if the field is missing.
template <typename Type>
void read_field(const Json& in, const char* field, Type& value) {
  const auto& fields = in.get_ref<const Json::object_t&>();
  if (const auto found = fields.find(field); found != fields.end()) {
    read_json(found->second, value);
  }
}

inline int64_t whole_number_or(const Json& in, const char* field, int64_t usual) {
  read_field(in, field, usual);
  return usual;
}

}  // namespace mulbench

// NOLINTBEGIN: the library's macros, and the names that they use
// Defines to_json and from_json for the members named. The two statements handle any others.
#define MULBENCH_READ(field) read_field(in, #field, nlohmann_json_t.field);
#define MULBENCH_FIELDS_AND(Type, WRITE_MORE, READ_MORE, ...)                           \
  static void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {             \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__)) WRITE_MORE \
  }                                                                                     \
  static void from_json(const Json& in, Type& nlohmann_json_t) {                        \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(MULBENCH_READ, __VA_ARGS__)) READ_MORE     \
  }
#define MULBENCH_FIELDS(Type, ...) MULBENCH_FIELDS_AND(Type, , , __VA_ARGS__)
// NOLINTEND
