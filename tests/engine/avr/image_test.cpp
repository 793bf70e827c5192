#include "engine/avr/image.h"

#include <cstring>

#include <gelf.h>
#include <gmock/gmock.h>

#include "tests/engine/avr/programs.h"

namespace mulbench::avr {
namespace {

using testing::HasSubstr;

class AvrImage : public testing::Test {
 protected:
  std::string built(const std::vector<std::string>& flags = {}) {
    const auto source = directory_.write("small.S", "f: lds r24, x $ ret\n.data\nx: .word 5\n.lcomm y, 4\n");
    return test::read_file(test::build_avr_elf(directory_, "atmega128", source, flags));
  }

  std::string fault_loading(const std::string& contents) {
    return fault_of([&] { load_elf(directory_.write("input.elf", contents)); });
  }

  test::TemporaryDirectory directory_;
};

TEST_F(AvrImage, PutsVariablesInRam) {
  const Image image = load_elf(directory_.write("input.elf", built()));
  Simulator simulator(chip_named("atmega128"), image);
  EXPECT_EQ(image.address_of("x"), 0x100U);
  EXPECT_EQ(simulator.free_ram_start(), 0x106);
  EXPECT_EQ(value_of(simulator, image.address_of("f"), {0}), 5);
  EXPECT_EQ(fault_of([&] { static_cast<void>(image.address_of("g")); }), "the program has no symbol 'g'");
}

TEST_F(AvrImage, LeavesOutLockBitsFusesAndEeprom) {
  const Image image = assemble("atmega128", R"(
    ret
    .section .lock, "a" $ .byte 0xfc
    .section .fuse, "a" $ .byte 1, 2, 3
    .section .eeprom, "aw" $ .byte 4)");
  ASSERT_EQ(image.flash.size(), 1U);
  EXPECT_EQ(image.flash[0].bytes, (Bytes{0x08, 0x95}));
  EXPECT_TRUE(image.ram.empty());
}

TEST_F(AvrImage, LoadsASectionPlacedWithSectionStart) {
  const Image image = assemble("atmega128", R"(
    jmp far
    .section .far, "ax"
    far: ldi r24, 9 $ ret)",
                               {"-Wl,--section-start=.far=0x18000"});
  Simulator simulator(chip_named("atmega128"), image);
  EXPECT_EQ(image.address_of("far"), 0x18000U);
  EXPECT_EQ(value_of(simulator, 0, {0}), 9);
}

TEST_F(AvrImage, NamesAFileThatCannotBeRead) {
  EXPECT_THAT(fault_of([&] { load_elf(directory_ / "absent.elf"); }), HasSubstr("absent.elf cannot be read"));
  EXPECT_THAT(fault_of([&] { load_elf(directory_.path()); }), HasSubstr("cannot be read"));
}

TEST_F(AvrImage, RefusesAHugeFile) {
  const auto file = directory_.write("huge.elf", "");
  std::filesystem::resize_file(file, 65 << 20);
  EXPECT_THAT(fault_of([&] { load_elf(file); }), HasSubstr("too large for an AVR program"));
}

TEST_F(AvrImage, RefusesASmallFileWhoseSegmentsAddUpToAHugeOne) {
  std::string file = built();
  Elf32_Ehdr header{};
  std::memcpy(&header, file.data(), sizeof header);
  header.e_phoff = file.size();
  header.e_phnum = 2000;
  std::memcpy(file.data(), &header, sizeof header);
  const Elf32_Phdr all_of_ram{.p_type = PT_LOAD, .p_vaddr = 0x800000, .p_memsz = 0x10000};
  for (int count = 0; count < header.e_phnum; ++count) {
    file.append(reinterpret_cast<const char*>(&all_of_ram), sizeof all_of_ram);
  }
  EXPECT_THAT(fault_loading(file), HasSubstr("more than the limit of 64 MiB in segments and names"));
}

TEST_F(AvrImage, RefusesText) {
  EXPECT_THAT(fault_loading("int main() {}\n"), HasSubstr("input.elf is not an ELF file"));
}

TEST_F(AvrImage, RefusesAnotherProcessor) {
  Elf64_Ehdr header{.e_ident = {ELFMAG0, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                    .e_type = ET_EXEC,
                    .e_machine = EM_X86_64,
                    .e_version = EV_CURRENT};
  EXPECT_THAT(fault_loading({reinterpret_cast<char*>(&header), sizeof header}),
              HasSubstr("is built for another processor (ELF machine 62)"));
}

TEST_F(AvrImage, RefusesAnObjectFile) {
  EXPECT_THAT(fault_loading(built({"-c"})), HasSubstr("is not a linked program"));
}

TEST_F(AvrImage, RefusesAProgramWithNoCode) {
  EXPECT_THAT(fault_of([] { assemble("atmega128", ".lcomm y, 4"); }), HasSubstr("holds no code"));
}

TEST_F(AvrImage, RefusesEveryTruncation) {
  const std::string whole = built();
  for (size_t length = 0; length < whole.size(); ++length) {
    ASSERT_THAT(fault_loading(whole.substr(0, length)),
                HasSubstr(length < SELFMAG ? "is not an ELF file" : "is truncated or damaged"))
        << length << " bytes";
  }
}

// Some damage is harmless, so either outcome will do; a crash or another exception will not.
TEST_F(AvrImage, LoadsOrRefusesEveryDamagedByte) {
  const std::string whole = built();
  int refused = 0;
  for (size_t index = 0; index < whole.size(); ++index) {
    std::string damaged = whole;
    damaged[index] = static_cast<char>(~damaged[index]);
    const auto file = directory_.write("input.elf", damaged);
    refused += fault_of([&] { Simulator(chip_named("atmega128"), load_elf(file)); }) == "no fault" ? 0 : 1;
  }
  EXPECT_GT(refused, SELFMAG);
}

}  // namespace
}  // namespace mulbench::avr
