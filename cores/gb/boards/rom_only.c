/* 32 KiB of ROM with no mapper. RAM, if there is any, is always enabled. */
#include "cores/gb/gb.h"

static void write_register(Gb *gb, uint16_t address, uint8_t value) {
    (void)gb, (void)address, (void)value;
}

const GbBoard gb_rom_only = {.write_register = write_register};
