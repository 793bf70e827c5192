// All 65,536 products, from every multiplier on both targets, against the field's definition.
#include <functional>
#include <numeric>

#include <gtest/gtest.h>

#include "engine/avr/simulator.h"
#include "engine/cpu/features.h"
#include "plugins/rainbow/avr/flash.h"
#include "plugins/rainbow/cpu/portable_lanes.h"
#include "plugins/rainbow/oracle/field.h"
#include "tests/plugins/rainbow/multiples.h"

namespace mulbench::rainbow {

ByteView products_program();

namespace {

void expect_all_products(const std::function<void(uint8_t, const uint8_t*, uint8_t*)>& multiply_all) {
  Bytes elements(256);
  std::iota(elements.begin(), elements.end(), 0);
  for (const uint8_t scalar : elements) {
    Bytes expected(256);
    add_multiple(expected, elements, scalar);
    Bytes products(256, 0x5a);
    multiply_all(scalar, elements.data(), products.data());
    ASSERT_EQ(products, expected) << "times " << int{scalar};
  }
}

template <class Field>
void expect_a_field(Strategy strategy) {
  const Pieces tables = table_pieces(strategy);
  std::vector<kernels::Address> index;
  for (const Bytes& table : tables) {
    index.push_back(table.data());
  }
  const Field field(index.data());
  for (const Route route : {Route::Scalar, Route::Vector, Route::Dot}) {
    expect_all_products([&](auto... arguments) { multiples_by(field, route, arguments...); });
  }
  for (int a = 1; a < 256; ++a) {
    ASSERT_EQ(product(a, field.inverse(a)), 1) << a;
  }
}

TEST(RainbowProducts, ThePapersMultipliersOnTheHost) {
  expect_a_field<kernels::Subfield>(Strategy::Subfield);
  expect_a_field<kernels::FullTable>(Strategy::FullTable);
  expect_a_field<kernels::LogTable>(Strategy::LogTable);
}

TEST(RainbowProducts, PortableLanes) {
  expect_all_products(multiples_in_lanes<PortableLanes>);
}

#ifdef __x86_64__
TEST(RainbowProducts, Avx2Lanes) {
  if (!cpu::detected_features().avx2) {
    GTEST_SKIP() << "this processor has no AVX2";
  }
  expect_all_products(avx2_multiples);
}
#endif

TEST(RainbowProducts, EveryMultiplierOnTheChip) {
  const avr::Image image = image_with(products_program(), table_pieces(Strategy::FullTable));
  avr::Simulator simulator(avr::chip_named(kChip), image);
  const auto in_ram = [&](const char* symbol) {
    return &simulator.ram()[image.address_of(symbol) - simulator.chip().ram_start];
  };
  for (size_t strategy = 0; strategy < kStrategyNames.size(); ++strategy) {
    for (const Route route : {Route::Scalar, Route::Vector}) {
      SCOPED_TRACE(kStrategyNames.at(strategy));
      expect_all_products([&](uint8_t scalar, const uint8_t* elements, uint8_t* products) {
        std::copy_n(elements, 256, in_ram("elements"));
        simulator.call(
            image.address_of("multiply_all"),
            std::array<uint16_t, 3>{static_cast<uint16_t>(strategy), static_cast<uint16_t>(route), scalar});
        std::copy_n(in_ram("products"), 256, products);
      });
    }
  }
}

}  // namespace
}  // namespace mulbench::rainbow
