// The schoolbook method at five cycles for each byte product, with nothing spent on a row or a column.
//
// A tile multiplies one byte by w bytes, and adds w bytes of the sum so far and one more byte. That always
// fits w + 1 bytes, so every carry ends in the high byte of the tile's last product. The even products lie
// end to end and take one carry chain, as do the odd ones. So a product costs its mul, two additions, and
// either a movw or the adc that ends a chain. Tiles of one or two products cost a little more.
#include <algorithm>
#include <stdexcept>

#include "engine/avr/kernels/tuned/products.h"

namespace mulbench::avr::kernels {
namespace {

// b[row] * a[first, first + width)
struct Tile {
  int row = 0;
  int first = 0;
  int width = 0;

  [[nodiscard]] int position() const { return row + first; }
  [[nodiscard]] int top() const { return position() + width; }
};

int tile_width(int left, bool narrow) {
  if (left <= 5) {
    return left == 5 && narrow ? 3 : left;
  }
  if (narrow) {
    return left == 8 ? 4 : 3;
  }
  return left == 6 || left == 9 ? 3 : 4;
}

// A square leaves out the products on and below the diagonal.
std::vector<Tile> plan_tiles(int bytes, bool square, const Plan& plan) {
  std::vector<Tile> tiles;
  const int strips = std::min(plan[RowChoice::Strips] + 1, bytes);
  for (int strip = 0; strip < strips; ++strip) {
    const auto earlier = std::ssize(tiles);
    const int end = bytes * (strip + 1) / strips;
    for (int row = 0; row < bytes; ++row) {
      for (int first = std::max(bytes * strip / strips, square ? row + 1 : 0); first < end;) {
        tiles.push_back({row, first, tile_width(end - first, plan[RowChoice::NarrowTiles] != 0)});
        first += tiles.back().width;
      }
    }
    if (plan[RowChoice::ByColumns] != 0) {
      std::ranges::stable_sort(tiles.begin() + earlier, tiles.end(), {}, &Tile::top);
    }
  }
  return tiles;
}

// The bytes that wait to be added at each position. The tiles leave one at each.
class Columns {
 public:
  explicit Columns(int count) : waiting_(count) {}

  void put(int position, Value value) {
    if (value != kZero) {
      waiting_[position].push_back(value);
    }
  }

  Value take(int position) {
    if (waiting_[position].empty()) {
      return kZero;
    }
    const Value value = waiting_[position].back();
    waiting_[position].pop_back();
    return value;
  }

  Number finish() {
    Number sum;
    for (int position = 0; position < std::ssize(waiting_); ++position) {
      sum.push_back(take(position));
      if (take(position) != kZero) {
        throw std::logic_error("the tiles left two bytes in a column");
      }
    }
    return sum;
  }

 private:
  std::vector<Number> waiting_;
};

void add_tile(Dataflow& flow, const Number& a, const Number& b, Tile tile, Columns& columns,
              const Plan& plan) {
  flow.begin_step(Timing::InOrder, "Rows of byte products");
  Number sum(tile.width);
  for (int byte = 0; byte < tile.width; ++byte) {
    sum[byte] = columns.take(tile.position() + byte);
  }
  const Value extra = columns.take(tile.position());
  const bool is_empty = std::ranges::count(sum, kZero) == tile.width;

  // The last product comes first, to take the carries. With no sum yet, the first chain has none.
  Value top = kZero;
  const int first_parity = is_empty ? 0 : (tile.width - 1) % 2;
  for (const int parity : {first_parity, 1 - first_parity}) {
    Number term(tile.width + 1, kZero);
    term[0] = extra;
    // Downwards, so that the chain starts from the product that is still in r1:r0.
    for (int byte = tile.width - 1; byte >= 0; --byte) {
      if (byte % 2 == parity) {
        std::ranges::copy(flow.multiply(a[tile.first + byte], b[tile.row], plan[RowChoice::SpareRegisters]),
                          term.begin() + byte);
      }
    }
    top = term.back() == kZero ? top : term.back();
    CarryChain chain(flow, false);
    sum = chain.next(std::move(sum), term);
    top = chain.next(top, kZero);
  }
  for (int byte = 0; byte < tile.width; ++byte) {
    columns.put(tile.position() + byte, sum[byte]);
  }
  columns.put(tile.top(), top);
}

Number multiply(Dataflow& flow, const Factors& factors, const Plan& plan) {
  const bool swapped = plan[RowChoice::SwapFactors] != 0;
  const bool late = plan[RowChoice::LateAddend] != 0;
  const Number before_rows = slice(late ? factors.second_addend : factors.addend, 0, factors.bytes());
  const Number with_rows = slice(late ? factors.addend : factors.second_addend, 0, factors.bytes());
  Columns columns(2 * factors.bytes());
  for (int byte = 0; byte < factors.bytes(); ++byte) {
    columns.put(byte, before_rows[byte]);
  }
  for (const Tile tile : plan_tiles(factors.bytes(), false, plan)) {
    if (tile.first == 0) {
      columns.put(tile.row, with_rows[tile.row]);
    }
    add_tile(flow, swapped ? factors.b : factors.a, swapped ? factors.a : factors.b, tile, columns, plan);
  }
  return columns.finish();
}

// Lazy doubling: twice the sum of the cross products, plus the squares of the bytes, a piece at a time.
Number square(Dataflow& flow, const Factors& factors, const Plan& plan) {
  const int bytes = factors.bytes();
  Columns columns(2 * bytes);
  for (const Tile tile : plan_tiles(bytes, true, plan)) {
    add_tile(flow, factors.a, factors.a, tile, columns, plan);
  }
  const Number cross = columns.finish();

  Number result;
  Value minus_carries = kZero;
  const int piece = plan[RowChoice::SquaresPiece] + 1;
  for (int start = 0; start < bytes; start += piece) {
    flow.begin_step(static_cast<Timing>(plan[RowChoice::SquaresTiming]), "Double, and add squares of bytes");
    const int count = std::min(piece, bytes - start);
    const bool is_last = start + count == bytes;
    Number squares;
    for (int byte = start + count - 1; byte >= start; --byte) {
      squares = joined(flow.multiply(factors.a[byte], factors.a[byte]), squares);
    }
    // The low byte of a square is at most 249, so it has room for the three carries.
    squares[0] = CarryChain(flow, true).next(squares[0], minus_carries);
    minus_carries = kZero;
    const auto finish = [&](const CarryChain& chain) {
      if (chain.may_carry() && !is_last) {
        minus_carries = flow.emit(minus_carries == kZero ? Code::CarryMask : Code::Sbc, minus_carries);
      }
    };

    Number sum = slice(cross, 2 * start, 2 * count - (is_last ? 1 : 0));
    CarryChain doubling(flow, false);
    sum = doubling.next(sum, sum);
    if (is_last) {  // no cross product reaches the top byte
      squares.back() = doubling.next(squares.back(), kZero);
      sum.push_back(kZero);
    }
    finish(doubling);
    for (const Number& term : {squares, slice(factors.addend, 2 * start, 2 * count)}) {
      CarryChain chain(flow, false);
      sum = chain.next(std::move(sum), term);
      finish(chain);
    }
    result = joined(std::move(result), sum);
  }
  return result;
}

}  // namespace

Number product_by_rows(Dataflow& flow, const Factors& factors, const Plan& plan) {
  return factors.is_square() ? square(flow, factors, plan) : multiply(flow, factors, plan);
}

}  // namespace mulbench::avr::kernels
