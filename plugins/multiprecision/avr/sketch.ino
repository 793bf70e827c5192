// Runs one kernel on mulbench's inputs, checks each result, and counts its cycles with Timer1.
// Open the serial monitor at 9600 baud, save the table that it prints, and give that to `mulbench import`.
#include <Arduino.h>

#include "mulbench_point.h"

extern "C" {
typedef void Kernel(KERNEL_PARAMETERS);
Kernel mulbench_kernel;
Kernel mulbench_nothing;
}

#ifdef __AVR_3_BYTE_PC__
const uint8_t kRetCycles = 5;
#else
const uint8_t kRetCycles = 4;
#endif

uint8_t operands[kOperandCount][kBytes];
uint8_t result[kResultBytes];
uint16_t minus_inverse;  // of the last operand, for a Montgomery product that takes it

// These are volatile so that every timed call runs the very same instructions around its function.
Kernel* volatile timed_function;
volatile uint8_t timer_clock;

__attribute__((noinline, noclone)) uint16_t ticks_of_call() {
  const uint8_t status = SREG;
  cli();
  TCCR1A = 0;
  TCCR1B = timer_clock;
  TCNT1 = 0;
  timed_function(KERNEL_ARGUMENTS);
  const uint16_t ticks = TCNT1;
  TCCR1B = 0;
  SREG = status;
  return ticks;
}

// An overflow interrupt would add cycles of its own. So one call at full speed gives the low 16 bits exactly,
// and another at 1/1024 tells how often the timer wrapped, for up to 2^26 cycles.
uint32_t cycles_of_call(Kernel* function) {
  timed_function = function;
  timer_clock = _BV(CS12) | _BV(CS10);
  const uint32_t roughly = uint32_t(ticks_of_call()) * 1024;
  memset(result, 0xa5, sizeof result);  // so that the result is the second call's own
  timer_clock = _BV(CS10);
  const uint16_t low = ticks_of_call();
  return roughly + int16_t(low - uint16_t(roughly));
}

bool result_is(const uint8_t* expected, uint8_t input) {
  for (uint16_t index = 0; index < sizeof result; ++index) {
    if (result[index] != pgm_read_byte(expected + index)) {
      Serial.print(F("Wrong result: byte "));
      Serial.print(index);
      Serial.print(F(" differs for input "));
      Serial.print(input);
      Serial.println(F(" of mulbench_point.h"));
      return false;
    }
  }
  return true;
}

void setup() {
  Serial.begin(9600);
  Serial.println();  // ends the noise that many boards send as they start
  // The kernel's cycles run through its ret, so the empty function's ret is no overhead.
  const uint32_t overhead = cycles_of_call(mulbench_nothing) - kRetCycles;
  uint32_t worst = 0;
  const uint8_t* next = kInputs;
  for (uint8_t input = 0; input < kInputCount; ++input) {
    memcpy_P(operands, next, sizeof operands);
    next += sizeof operands;
    const uint16_t low = operands[kOperandCount - 1][0] | uint16_t(operands[kOperandCount - 1][1]) << 8;
    minus_inverse = -low;  // right to 3 bits, which each of Newton's steps doubles
    for (uint8_t step = 0; step < 3; ++step) {
      minus_inverse *= 2 + low * minus_inverse;
    }
    const uint32_t cycles = cycles_of_call(mulbench_kernel) - overhead;
    if (!result_is(next, input)) {
      return;
    }
    next += sizeof result;
    worst = cycles > worst ? cycles : worst;
  }
  Serial.println(F(POINT_COLUMNS ",metric,value,unit,source"));
  Serial.print(F(POINT_CELLS ",cycles,"));
  Serial.print(worst);
  Serial.println(F(",cycles,Timer1 on a board"));
}

void loop() {}
