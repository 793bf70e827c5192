// X25519 (RFC 7748) for an 8-bit AVR, on field.S and a multiply and a square of 256 bits.
//
// No branch depends on the key or on u. The key does choose addresses, which is how the ladder's points are
// swapped: an AVR has no cache, so every address costs the same.
#include <stdint.h>
#include <string.h>

enum { kBytes = 32 };
typedef uint8_t Element[kBytes];
typedef uint8_t Product[2 * kBytes];

typedef struct {
  Element x;
  Element z;
} Point;

void long_multiply(Product out, const Element a, const Element b);
void long_square(Product out, const Element a);
void long_times_a24(Product out, const Element a);
void field_reduce(Element out, Product product);
void field_add(Element out, const Element a, const Element b);
void field_subtract(Element out, const Element a, const Element b);

// The callers share one product, since a frame of its own would cost each operation some 30 cycles.
static inline void multiply(Product product, Element out, const Element a, const Element b) {
  long_multiply(product, a, b);
  field_reduce(out, product);
}

static inline void square(Product product, Element out, const Element a) {
  long_square(product, a);
  field_reduce(out, product);
}

// For a result of field_reduce(), which is below 2p. It is at least p if adding 19 reaches bit 255.
static void reduce_fully(Element value) {
  uint16_t sum = 19;
  for (uint8_t i = 0; i < kBytes - 1; ++i) {
    sum = (sum + value[i]) >> 8;
  }
  const uint8_t top = (uint8_t)(sum + value[kBytes - 1]);
  sum = 19 & (uint8_t)((int8_t)top >> 7);
  for (uint8_t i = 0; i < kBytes; ++i) {
    sum += value[i];
    value[i] = (uint8_t)sum;
    sum >>= 8;
  }
  value[kBytes - 1] &= 0x7f;
}

// out = a^(2^count) b, where `out` may be `a`.
static void __attribute__((noinline)) shift_in(Product product, Element out, const Element a, uint8_t count,
                                               const Element b) {
  square(product, out, a);
  while (--count > 0) {
    square(product, out, out);
  }
  multiply(product, out, out, b);
}

// z^(p - 2) in 254 squares and 11 products. A comment n means that the exponent is now n ones.
static void invert(Product product, Element z, Element eleven, Element kept, Element run) {
  square(product, kept, z);
  shift_in(product, run, kept, 2, z);       // z^9
  multiply(product, eleven, run, kept);     // z^11
  shift_in(product, z, eleven, 1, run);     // 5
  shift_in(product, kept, z, 5, z);         // 10
  shift_in(product, z, kept, 10, kept);     // 20
  shift_in(product, run, z, 20, z);         // 40
  shift_in(product, z, run, 10, kept);      // 50
  shift_in(product, kept, z, 50, z);        // 100
  shift_in(product, run, kept, 100, kept);  // 200
  shift_in(product, run, run, 50, z);       // 250
  shift_in(product, z, run, 5, eleven);
}

// Doubles the point whose x + z and x - z are given, and changes those.
static void __attribute__((noinline)) double_from(Product product, Point* point, Element sum,
                                                  Element difference) {
  square(product, sum, sum);
  square(product, difference, difference);
  multiply(product, point->x, sum, difference);
  field_subtract(difference, sum, difference);
  long_times_a24(product, difference);
  field_reduce(point->z, product);
  field_add(point->z, point->z, sum);
  multiply(product, point->z, point->z, difference);
}

// other += point, given the u of their difference, and x + z and x - z of `point`, whose room it borrows.
static void __attribute__((noinline)) add_to(Product product, Point* other, Point* point, const Element sum,
                                             const Element difference, const Element u) {
  field_add(point->x, other->x, other->z);
  field_subtract(point->z, other->x, other->z);
  multiply(product, point->x, point->x, difference);
  multiply(product, point->z, point->z, sum);
  field_add(other->x, point->z, point->x);
  field_subtract(other->z, point->z, point->x);
  square(product, other->x, other->x);
  square(product, other->z, other->z);
  multiply(product, other->z, other->z, u);
}

// Clamping makes bit 254 a one, so the ladder starts from P and 2P, and bits 2 to 0 zeros, which only double.
void scalar_multiply(Element result, const Element scalar, const Element u_with_top_bit) {
  Product product;
  Point points[2];
  Element u;
  Element sum;
  Element difference;
  memcpy(u, u_with_top_bit, kBytes);
  u[kBytes - 1] &= 0x7f;
  memcpy(points[0].x, u, kBytes);
  memset(points[0].z, 0, kBytes);
  points[0].z[0] = 1;
  field_add(sum, points[0].x, points[0].z);
  field_subtract(difference, points[0].x, points[0].z);
  double_from(product, &points[1], sum, difference);

  for (uint8_t index = 253; index != 0xff; --index) {
    const uint8_t bit = index < 3 ? 0 : (scalar[index / 8] >> (index % 8)) & 1;
    Point* const doubled = &points[bit];
    field_add(sum, doubled->x, doubled->z);
    field_subtract(difference, doubled->x, doubled->z);
    if (index >= 3) {
      add_to(product, &points[1 - bit], doubled, sum, difference, u);
    }
    double_from(product, doubled, sum, difference);
  }

  invert(product, points[0].z, sum, difference, u);
  multiply(product, result, points[0].x, points[0].z);
  reduce_fully(result);
}

void field_multiply(Element result, const Element a, const Element b) {
  Product product;
  multiply(product, result, a, b);
  reduce_fully(result);
}
