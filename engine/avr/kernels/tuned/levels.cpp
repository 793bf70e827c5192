#include "engine/avr/kernels/tuned/levels.h"

#include <fmt/core.h>

#include "engine/avr/kernels/karatsuba_passes.h"

namespace mulbench::avr::kernels {
namespace {

using enum Pointer;

// Names the bytes of each mul as the level above knows them.
Program renamed(Program body, const Product& part) {
  const auto rename = [&](Address& byte) {
    if (byte.region != Region::Scratch) {
      const Address start = byte.region == Region::A ? part.first : part.second;
      byte = {start.region == Region::Result ? Region::Scratch : start.region, start.offset + byte.offset};
    }
  };
  for (Line& line : body.lines) {
    if (line.product) {
      rename(line.product->first);
      rename(line.product->second);
    }
  }
  return body;
}

// M comes first, so that the differences can wait in the result. The frame lies above the inner routine's.
Routine level_above(const Routine& inner, Shape shape, bool calls) {
  const int half = shape.bytes / 2;
  const Product whole = Product::of(shape);
  Workspace space;
  space.first_difference = whole.result;
  space.second_difference = shape.is_square() ? whole.result : whole.result + half;
  space.sign = {Region::Scratch};
  space.middle = shape.is_square() ? space.sign : space.sign + 1;

  Assembler code;
  code.heading(fmt::format("Karatsuba on {} bytes: differences", shape.bytes));
  Memory memory(code, CallersFrame{inner.frame_end, shape.is_square()});
  take_differences(code, memory, whole, space);
  const auto multiply = [&](const char* name, const Product& part) {
    code.heading(fmt::format("Karatsuba on {} bytes: {}", shape.bytes, name));
    memory.pass_as_arguments(part);
    calls ? code.emit({Op::Rcall}) : code.append(renamed(inner.body, part));
  };
  multiply("M", {space.middle, space.first_difference, space.second_difference, half});
  multiply("L", {whole.result, whole.first, whole.second, half});
  multiply("H", {whole.result + shape.bytes, whole.first + half, whole.second + half, half});
  code.heading(fmt::format("Karatsuba on {} bytes: combine L, H and M", shape.bytes));
  combine(code, memory, whole, space);
  return {code.body(), memory.above_stack_pointer(space.middle + (shape.bytes - 1))};
}

}  // namespace

Program layered_kernel(Shape shape, Layering layering) {
  Shape inner{shape.operation, shape.bytes >> layering.levels};
  Routine routine =
      core_routine(inner, best_recipe(inner), layering.calling_levels * kReturnAddressRoom).value();
  std::vector<Program> called;
  for (int level = layering.levels - 1; level >= 0; --level) {
    const bool calls = level < layering.calling_levels;
    if (calls) {
      // Shared code multiplies other bytes at each call.
      const Address unknown{Region::Scratch};
      called.insert(called.begin(), renamed(routine.body, {unknown, unknown, unknown}));
    }
    inner.bytes *= 2;
    routine = level_above(routine, inner, calls);
  }
  return as_kernel(routine, called);
}

Program as_kernel(const Routine& top, const std::vector<Program>& called) {
  Assembler code;
  if (top.frame_end > 0) {
    code.heading("Make a stack frame");
    move_stack_pointer(code, Z, -top.frame_end);
  }
  code.append(top.body);
  if (top.frame_end > 0) {
    code.heading("Remove the stack frame");
    move_stack_pointer(code, Z, top.frame_end);
  }
  RegisterMask written = 0;
  for (const Program& routine : called) {
    written |= routine.registers_written();
  }
  Program kernel = code.as_function(written);

  size_t caller = 0;
  for (const Program& routine : called) {
    const size_t start = kernel.lines.size();
    int calls = 0;
    for (size_t index = caller; index < start; ++index) {
      if (Line& line = kernel.lines[index]; line.instruction.op == Op::Rcall) {
        line.instruction.k = static_cast<int32_t>(start - index - 1);
        calls += line.runs;
      }
    }
    kernel.headings.emplace(start, "A half-size product, for the three calls above");
    kernel.append(routine);
    kernel.lines.push_back({{Op::Ret}});
    for (size_t index = start; index < kernel.lines.size(); ++index) {
      kernel.lines[index].runs = calls;
    }
    caller = start;
  }
  return kernel;
}

}  // namespace mulbench::avr::kernels
