#include "plugins/multiprecision/oracle.h"

namespace mulbench::multiprecision {

Bytes expected_product(const Bytes& a, const Bytes& b) {
  return plugin::Product({Operation::Multiply, static_cast<int>(a.size())}).expected({a, b});
}

void check_product(const Bytes& a, const Bytes& b, const Bytes& result) {
  plugin::Product({Operation::Multiply, static_cast<int>(a.size())}).check({a, b}, result);
}

}  // namespace mulbench::multiprecision
