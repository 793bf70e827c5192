// As much of the Arduino core as a sketch of ours uses, for tests. Like the real one it keeps an interrupt
// running, and leaves Timer1 set up for PWM.
#pragma once

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>
#include <stdlib.h>
#include <string.h>

struct FlashString;
#define F(text) reinterpret_cast<const FlashString*>(PSTR(text))

struct {
  void begin(long) { UCSR0B = _BV(TXEN0); }
  void write(char letter) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = letter;
  }
  void print(const FlashString* text) {
    for (const char* next = reinterpret_cast<const char*>(text); pgm_read_byte(next) != 0; ++next) {
      write(pgm_read_byte(next));
    }
  }
  void print(uint32_t number) {
    char digits[11];
    for (const char* next = ultoa(number, digits, 10); *next != 0; ++next) {
      write(*next);
    }
  }
  void println() { println(F("")); }
  void println(const FlashString* text) {
    print(text);
    print(F("\r\n"));
  }
} Serial;

EMPTY_INTERRUPT(TIMER0_OVF_vect)

void setup();

int main() {
  TCCR0B = _BV(CS01);
  TIMSK0 = _BV(TOIE0);
  TCCR1B = _BV(CS11) | _BV(CS10);
  TCCR1A = _BV(WGM10);
  sei();
  setup();
  cli();
  sleep_mode();  // which ends the simulation
}
