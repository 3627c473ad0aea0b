/* MBC5: nine bits of ROM bank, where 0 means 0, and 16 banks of RAM. */
#include "cores/gb/gb.h"

static void write_register(Gb *gb, uint16_t address, uint8_t value) {
    GbMapper *mapper = &gb->state.mapper;
    uint16_t *rom_bank = &mapper->rom_banks[1];
    if (address < 0x2000)
        mapper->ram_enabled = (value & 0xF) == 0xA;
    else if (address < 0x3000)
        *rom_bank = (*rom_bank & 0x100) | value;
    else if (address < 0x4000)
        *rom_bank = (uint16_t)((value & 1) << 8 | (*rom_bank & 0xFF));
    else if (address < 0x6000) /* a motor takes the place of the top bit */
        mapper->ram_bank = value & (gb->cartridge.has_rumble ? 0x7 : 0xF);
}

const GbBoard gb_mbc5 = {.write_register = write_register};
