/* The Game Boy's sound chip: two pulse channels, a wave channel and a noise channel.
 *
 * It knows nothing of the rest of the console. Time is in dots (4,194,304 a second at either CPU
 * speed) and never goes back; each call first catches up to `now`. Its sequencer is stepped by a
 * bit of the divider, whose edges it works out from the phase last given. */
#pragma once

#include "cores/core.h"

typedef struct {
    uint64_t time;
} GbApu;

/* The state that the boot ROM leaves. `divider` is the timer's 16-bit counter, with DIV on top. */
void gb_apu_power_on(GbApu *apu, Model model, uint64_t now, uint16_t divider);

/* Makes samples only if `output` has room for them. What the ROM sees is the same either way. */
void gb_apu_catch_up(GbApu *apu, uint64_t now, Output *output);

/* $FF10-$FF3F, and on a CGB $FF76-$FF77. A read changes nothing that the ROM could notice. */
uint8_t gb_apu_read(GbApu *apu, uint64_t now, Output *output, uint16_t address);
void gb_apu_write(GbApu *apu, uint64_t now, Output *output, uint16_t address, uint8_t value);

/* The divider has been set to 0, by a write to DIV or by STOP, and goes on at the given speed. */
void gb_apu_reset_divider(GbApu *apu, uint64_t now, Output *output, bool double_speed);
