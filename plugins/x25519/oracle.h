// OpenSSL, which shares no code with our kernels.
#pragma once

#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

// RFC 7748's function. It is zero for a u of small order, where OpenSSL refuses to give a result.
Element expected_scalar_product(const Input& input);
Element expected_field_product(const Input& input);

// Whether u is on Curve25519 itself, and not only on its twist.
bool is_on_curve(const Element& u);

// 0 for a divisor of 0.
Element field_quotient(const Element& dividend, const Element& divisor);

}  // namespace mulbench::x25519
