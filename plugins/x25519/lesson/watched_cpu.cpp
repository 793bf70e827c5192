#include "plugins/x25519/lesson/watched_cpu.h"

#include "plugins/x25519/cpu/double_and_add.h"
#include "plugins/x25519/cpu/kernel_loops.h"
#include "plugins/x25519/cpu/portable_field.h"
#include "plugins/x25519/cpu/serial_ladder.h"
#include "plugins/x25519/cpu/sliding_window.h"
#include "plugins/x25519/cpu/wnaf.h"

namespace mulbench::x25519 {
namespace {

struct WatchedField : CountingField {
  WatchedScan& scan;
};

WatchedPoint watched(const LadderPoint& point) {
  return {bytes_of(TenLimbField::store(point.x)), bytes_of(TenLimbField::store(point.z))};
}

// serial_ladder() finds this overload by its field.
void double_and_sum(WatchedField& field, LadderPoint& q, LadderPoint& r, const Limbs& u) {
  x25519::double_and_sum<CountingField>(field, q, r, u);
  field.scan.bits.push_back({true, true, field.counts, watched(q), watched(r)});
}

// The tuned fields have no instances, so this one's notes are the thread's.
thread_local WatchedScan* tuned_scan = nullptr;

struct WatchedTunedField : PortableField {
  static void multiply(Value& out, const Value& a, const Value& b) {
    ++tuned_scan->counts.multiplies;
    PortableField::multiply(out, a, b);
  }
  static void square(Value& out, const Value& a) {
    ++tuned_scan->counts.squares;
    PortableField::square(out, a);
  }
};

using TunedPoint = Projective<WatchedTunedField>;

WatchedPoint watched(const TunedPoint& point) {
  return {bytes_of(canonical(point.x)), bytes_of(canonical(point.z))};
}

// tuned_ladder() finds these two likewise.
void double_in_place(TunedPoint& point) {
  const WatchedPoint before = watched(point);
  x25519::double_in_place<WatchedTunedField>(point);
  tuned_scan->bits.push_back({true, false, tuned_scan->counts, watched(point), before});
}

void ladder_step(TunedPoint& doubled, TunedPoint& sum, const Words& u, const Words& choices, int bit) {
  x25519::ladder_step<WatchedTunedField>(doubled, sum, u, choices, bit);
  tuned_scan->bits.push_back({true, true, tuned_scan->counts, watched(doubled), watched(sum)});
}

}  // namespace

// The survey's methods double once for each bit, and may then add.
template <>
class AffineCurve<WatchedField> {
 public:
  AffineCurve(WatchedField& field, Inversion inversion) : field_(field), curve_(field, inversion) {}

  AffinePoint negate(const AffinePoint& p) { return curve_.negate(p); }

  AffinePoint twice(const AffinePoint& p) {
    const int64_t before = field_.counts.inversions;
    const AffinePoint result = curve_.twice(p);
    field_.scan.bits.push_back({field_.counts.inversions > before, false, field_.counts});
    return result;
  }

  AffinePoint add(const AffinePoint& p, const AffinePoint& q) {
    const AffinePoint result = curve_.add(p, q);
    WatchedBit& bit = field_.scan.bits.back();
    bit.added = field_.counts.inversions > bit.counts.inversions;
    bit.counts = field_.counts;
    return result;
  }

  std::vector<AffinePoint> odd_multiples(const AffinePoint& p, size_t count) {
    std::vector<AffinePoint> multiples = curve_.odd_multiples(p, count);
    field_.scan.table = field_.counts;
    return multiples;
  }

 private:
  WatchedField& field_;
  AffineCurve<CountingField> curve_;
};

WatchedScan watch_scan(const Point& point, const Input& input) {
  WatchedScan scan;
  const std::string& strategy = plugin::name_at(point, "strategy");
  if (strategy == "tuned") {
    scan.bits.emplace_back();  // it skips bit 255
    tuned_scan = &scan;
    scalar_multiply_each<WatchedTunedField>({&input, 1}, {&scan.result, 1});
    tuned_scan = nullptr;
    return scan;
  }
  const Inversion inversion =
      plugin::name_at(point, "inversion") == "euclid" ? Inversion::Euclid : Inversion::Fermat;
  const Words scalar = clamped_scalar(input.first);
  const Words u = u_coordinate(input.second);
  WatchedField field{{}, scan};
  if (strategy == "serial") {
    scan.result = bytes_of(serial_ladder(field, inversion, scalar, u));
  } else {
    CountingField recovery;
    const std::optional<AffinePoint> p = recover_point(recovery, u);
    if (!p) {
      throw std::invalid_argument("is on the twist, and only a ladder can take such a point");
    }
    AffineCurve<WatchedField> curve(field, inversion);
    const AffinePoint product = strategy == "double-and-add" ? double_and_add(curve, scalar, *p)
                                : strategy == "wnaf"         ? wnaf(curve, scalar, *p)
                                                             : sliding_window(curve, scalar, *p);
    scan.result = bytes_of(TenLimbField::store(product.x));
  }
  scan.counts = field.counts;
  return scan;
}

}  // namespace mulbench::x25519
