#include "cores/gb/facts.h"

enum { SC_INTERNAL_CLOCK = 0x01, SC_FAST = 0x02, SC_BUSY = 0x80 };

/* The port's clock flips each time that this bit of the divider falls. */
static int clock_bit(const GbSerial *serial) {
    return serial->control & SC_FAST ? 2 : 7;
}

static void flip_clock(Gb *gb, uint64_t flips) {
    GbSerial *serial = &gb->state.serial;
    for (; flips && serial->half_bits_left; flips--) {
        if (--serial->half_bits_left % 2 == 0)
            serial->data = (uint8_t)(serial->data << 1 | 1);
        if (!serial->half_bits_left) {
            serial->control &= ~SC_BUSY;
            gb_request_interrupt(gb, INTERRUPT_SERIAL);
        }
    }
    serial->interrupt_at =
        serial->half_bits_left
            ? gb_divider_falls_at(gb, clock_bit(serial), serial->time, serial->half_bits_left)
            : NEVER;
}

void gb_serial_catch_up(Gb *gb, uint64_t time) {
    GbSerial *serial = &gb->state.serial;
    if (time <= serial->time)
        return;
    uint64_t flips = gb_divider_falls(gb, clock_bit(serial), serial->time, time);
    serial->time = time;
    flip_clock(gb, flips);
}

void gb_serial_divider_reset(Gb *gb, uint16_t divider_before) {
    flip_clock(gb, divider_before >> clock_bit(&gb->state.serial) & 1);
}

uint8_t gb_serial_read(Gb *gb, uint16_t address) {
    const GbSerial *serial = &gb->state.serial;
    gb_serial_catch_up(gb, gb->state.now);
    return address == SB ? serial->data : serial->control | (gb->cgb_mode ? 0x7C : 0x7E);
}

void gb_serial_write(Gb *gb, uint16_t address, uint8_t value) {
    GbSerial *serial = &gb->state.serial;
    gb_serial_catch_up(gb, gb->state.now);
    if (address == SB) {
        serial->data = value;
        return;
    }
    serial->control = value & (SC_BUSY | SC_INTERNAL_CLOCK | (gb->cgb_mode ? SC_FAST : 0));
    bool sending = value & SC_BUSY && value & SC_INTERNAL_CLOCK;
    serial->half_bits_left = sending ? 16 : 0;
    flip_clock(gb, 0);
    gb_reschedule(gb);
    if (sending)
        GB_REPORT(gb, FACT_SERIAL, .byte = {{0, SB}, serial->data});
}
