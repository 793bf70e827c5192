// One product in GF(256) on the simulated chip, an instruction at a time.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/avr/simulator.h"
#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/rainbow/avr/flash.h"
#include "plugins/rainbow/kernels/full_table.h"
#include "plugins/rainbow/lesson/flash_map.h"
#include "plugins/rainbow/lesson/lesson.h"
#include "plugins/rainbow/lesson/toy.h"
#include "plugins/rainbow/oracle/field.h"

namespace mulbench::rainbow {

ByteView one_product_program();

namespace {

using lesson::Colour;

constexpr int kRegisterA = 24;  // where avr-gcc passes the first byte, and returns one
constexpr int kRegisterB = 22;

uint8_t byte_from_hex(const std::string& text) {
  const Bytes bytes = integer_from_hex(text);
  if (bytes.size() > 1) {
    throw std::invalid_argument("is more than a byte: use 00 to ff");
  }
  return bytes.empty() ? 0 : bytes.front();
}

struct Method {
  const char* entry;
  std::vector<std::string> working;  // the labels of its three intermediate values
  const char* idea;
};

const Method& method_of(Strategy strategy) {
  static const std::array<Method, 3> kMethods{
      {{"by_subfield",
        {"a × low half of b", "a × high half of b", "that × z"},
        "b is low + high·z, with halves from GF(16). Those split again, down to bits, where a product is an "
        "AND."},
       {"by_full_table",
        {"table starts at", "entry lies at", "entry"},
        "Every product was worked out in advance. They lie in nine tables, and only the address is needed."},
       {"by_log_table",
        {"first logarithm", "second logarithm", "power of their sum"},
        "Every byte but zero is a power of one byte, g. To multiply, add the two exponents."}}};
  return kMethods.at(static_cast<size_t>(strategy));
}

// The role of an instruction, and what it is for.
std::pair<const char*, const char*> purpose_of(const avr::Instruction& instruction, Strategy strategy) {
  using enum avr::Op;
  const auto is = [&](std::initializer_list<avr::Op> ops) {
    return std::ranges::count(ops, instruction.op) != 0;
  };
  const bool in_tower = strategy == Strategy::Subfield;
  const bool with_itself = instruction.d == instruction.r;
  const avr::Kind kind = avr::form_of(instruction.op).kind;
  if (is({Brbs, Brbc, Cp, Cpc, Cpi, Cpse, Sbrc, Sbrs}) || (is({And}) && with_itself)) {
    return {"other", in_tower ? "Tests whether a loop over the eight masks, one for each bit of b, is done."
                     : strategy == Strategy::FullTable
                         ? "Compares with 100 or 200, to choose among the nine tables."
                         : "Tests for zero, which has no logarithm."};
  }
  if (is({Ret, Rjmp, Jmp, Call, Rcall})) {
    return {"other",
            is({Ret}) ? "Returns, with the product in r24." : "Jumps to the next part of the routine."};
  }
  if (is({Push, Pop}) || kind == avr::Kind::Loads || kind == avr::Kind::Stores) {
    return {"other", is({Push, Pop}) ? "Saves or restores a register of the caller."
                                     : "The masks for the bits of b are kept in RAM."};
  }
  if (is({Mov, Movw, Ldi, In, Out, Bclr}) || (is({Eor}) && with_itself)) {
    return {"other", "Puts a value where the next instructions need it."};
  }
  if (!in_tower) {
    return {"address", "Arithmetic on whole numbers, to find an address in a table."};
  }
  if (is({Eor, Or})) {
    return {"logic", "Adds two parts. In this field a sum is an exclusive or, with no carry."};
  }
  if (is({And, Andi})) {
    return {"logic", is({And}) ? "Multiplies by one bit of b: its mask keeps everything or nothing."
                               : "Picks out some of the bits."};
  }
  if (is({Lsr, Ror, Asr, Swap}) || (is({Add, Adc}) && with_itself)) {
    return {"logic", "Shifts bits to the place where they count."};
  }
  return {"address", "Arithmetic for a mask, or for where it is kept."};
}

class FieldProduct {
 public:
  FieldProduct(Strategy strategy, uint8_t a, uint8_t b) : strategy_(strategy), a_(a), b_(b) {
    std::vector<std::string> names;
    for (int number = kFirstShown; number < 32; ++number) {
      names.push_back(fmt::format("r{}", number));
    }
    lesson::View working =
        labelled(lesson::ViewKind::Registers, "", {0, 0, 12, 3}, method_of(strategy).working);
    working.columns = 1;
    working_ = board_.add_view(working);
    listing_ = board_.add_view({lesson::ViewKind::Listing, "", {0, 3, 12, 6}});
    lesson::View registers = labelled(lesson::ViewKind::Registers, "", {0, 9, 12, 3}, names);
    registers.columns = 8;
    registers_ = board_.add_view(registers);
  }

  lesson::Trace trace(const lesson::Request& request) {
    board_.set({registers_, kRegisterA - kFirstShown}, hex_of_byte(a_), "operand");
    board_.set({registers_, kRegisterB - kFirstShown}, hex_of_byte(b_), "operand");
    board_.key_step("The idea", method_of(strategy_).idea);
    avr::Simulator simulator(avr::chip_named(kChip), image_);
    const auto observer = [&](uint32_t address, int64_t cycles) {
      board_.set_count(cycles_, cycles);
      show(address, simulator.registers());
    };
    simulator.call(image_.address_of(method_of(strategy_).entry), std::array<uint16_t, 2>{a_, b_},
                   {.observer = observer});
    const uint8_t result = simulator.registers()[kRegisterA];
    if (result != product(a_, b_)) {
      throw plugin::WrongResult("the product is wrong", {{"a", hex_of_byte(a_)},
                                                         {"b", hex_of_byte(b_)},
                                                         {"expected", hex_of_byte(product(a_, b_))},
                                                         {"actual", hex_of_byte(result)}});
    }
    board_.set({registers_, kRegisterA - kFirstShown}, hex_of_byte(result), "result");
    board_.focus({registers_, kRegisterA - kFirstShown});
    board_.key_step("The product",
                    fmt::format("{} × {} = {} in {} cycles. {}", request.number(a_), request.number(b_),
                                request.number(result), board_.total(cycles_), moral()));
    return board_.finish({}, {}, {{"product", hex_of_byte(result)}});
  }

 private:
  static constexpr int kFirstShown = 16;

  [[nodiscard]] const char* moral() const {
    if (strategy_ == Strategy::Subfield) {
      return "No table. On keys it takes four bytes at once, and reuses the masks.";
    }
    if (strategy_ == Strategy::FullTable) {
      return "It takes 65,536 bytes of tables.";
    }
    return a_ == 0 || b_ == 0 ? "Zero ends early, so the time gives it away."
                              : "It takes 767 bytes of tables.";
  }

  void work(int row, const std::string& text) {
    board_.set({working_, row}, text, strategy_ == Strategy::Subfield ? "logic" : "read");
    board_.focus({working_, row});
  }

  // The compiler mingles the halves, so they come from the same source, compiled for the host.
  void show_halves() {
    const auto bits = kernels::bits_of_scalar<uint8_t>(b_);
    const uint8_t low = kernels::gf16_product(a_, bits.mask);
    const uint8_t high = kernels::gf16_product(a_, bits.mask + 4);
    work(0, hex_of_byte(low));
    work(1, hex_of_byte(high));
    work(2, hex_of_byte(kernels::times_z(high)));
    board_.key_step(
        "The answer",
        fmt::format("All that logic adds up to {:02x} + {:02x}, the products with the two halves of b.", low,
                    kernels::times_z(high)));
  }

  void show_read(uint32_t address, uint8_t byte) {
    const auto number = static_cast<int>(board_.total(reads_));
    board_.count(reads_);
    if (strategy_ == Strategy::LogTable) {
      work(number, number < 2 ? fmt::format("{} (hex {:02x})", byte, byte) : hex_of_byte(byte));
      board_.key_step(
          number == 0   ? "A logarithm"
          : number == 2 ? "The answer"
                        : "",
          number < 2 ? fmt::format("Reads a logarithm from flash: one factor is g to the power {}.", byte)
                     : fmt::format("Reads g to the power {} + {}, which is {:02x}.", found_ & 0xff,
                                   found_ >> 8, byte));
    } else if (number < 4) {
      work(0, fmt::format("{:05x}", found_ | uint32_t{byte} << 8 * number));
      board_.key_step(number == 3 ? "Finding the table" : "",
                      fmt::format("Reads byte {} of 4 of the table's address from the index.", number + 1));
    } else {
      work(1, fmt::format("{:05x}", address));
      work(2, hex_of_byte(byte));
      board_.key_step("The answer",
                      fmt::format("The row for a and the column for b lead to {:05x}, which holds {:02x}.",
                                  address, byte));
    }
    found_ |= number < 4 ? uint32_t{byte} << 8 * number : 0;
  }

  void show(uint32_t address, ByteView registers) {
    const avr::Instruction& instruction = flash_reads_.instruction_at(address);
    const std::optional<uint32_t> read = flash_reads_.follow(address, registers);
    const auto [role, purpose] = purpose_of(instruction, strategy_);
    if (strategy_ == Strategy::Subfield && instruction.op == avr::Op::Ret) {
      show_halves();
    }
    std::string text = avr::to_assembly(instruction);
    std::ranges::replace(text, '\t', ' ');
    board_.append(listing_, {"", {text, read ? "read" : role}});
    for (int number = kFirstShown; number < 32; ++number) {
      if (avr::holds(avr::registers_written(instruction), number)) {
        board_.set({registers_, number - kFirstShown}, hex_of_byte(registers[number]),
                   read && number == instruction.d ? "read" : role);
        board_.focus({registers_, number - kFirstShown});
      }
    }
    if (read) {
      show_read(*read, registers[instruction.d]);
    } else {
      const bool first_mask =
          strategy_ == Strategy::Subfield && instruction.op == avr::Op::And && !std::exchange(masked_, true);
      board_.key_step(first_mask ? "Multiplying by a bit" : "", purpose);
    }
  }

  Strategy strategy_;
  uint8_t a_;
  uint8_t b_;
  avr::Image image_ = image_with(one_product_program(), table_pieces(Strategy::FullTable));
  FlashReads flash_reads_{image_};
  bool masked_ = false;
  uint32_t found_ = 0;  // the first bytes read from flash, little-endian
  lesson::Recorder board_{{{"operand", "Operand", Colour::Amber},
                           {"logic", "Field logic", Colour::Sky},
                           {"address", "Address or mask", Colour::Pink},
                           {"read", "Read from flash", Colour::Orange},
                           {"other", "Moving and testing", Colour::Grey},
                           {"result", "Product", Colour::Green, lesson::Shade::Solid}}};
  int cycles_ = board_.add_counter({"Cycles", "", Origin::Modelled});
  int reads_ = board_.add_counter({"Reads"});
  int working_ = 0;
  int listing_ = 0;
  int registers_ = 0;
};

}  // namespace

lesson::Trace trace_field_product(const lesson::Request& request) {
  const auto strategy =
      static_cast<Strategy>(std::ranges::find(kStrategyNames, request.variant) - kStrategyNames.begin());
  const uint8_t a = request.operand("a", byte_from_hex);
  return FieldProduct(strategy, a, request.operand("b", byte_from_hex)).trace(request);
}

}  // namespace mulbench::rainbow
