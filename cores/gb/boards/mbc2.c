/* MBC2: 16 banks of ROM, and 512 half-bytes of RAM inside the mapper. */
#include "cores/gb/gb.h"

static void write_register(Gb *gb, uint16_t address, uint8_t value) {
    GbMapper *mapper = &gb->state.mapper;
    value &= 0xF;
    if (address >= 0x4000)
        return;
    if (address & 0x100)
        mapper->rom_banks[1] = value ? value : 1;
    else
        mapper->ram_enabled = value == 0xA;
}

static bool always(const Gb *gb) {
    (void)gb;
    return true;
}

static uint8_t read_ram(Gb *gb, uint16_t address) {
    return 0xF0 | gb->state.cart_ram[address % gb->cartridge.ram_size];
}

static void write_ram(Gb *gb, uint16_t address, uint8_t value) {
    gb_cartridge_store(gb, address, address % gb->cartridge.ram_size, value);
}

const GbBoard gb_mbc2 = {write_register, always, read_ram, write_ram};
