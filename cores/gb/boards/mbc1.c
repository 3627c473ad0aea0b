/* MBC1: five bits of ROM bank, and two more that go to a large ROM or a large RAM. */
#include "cores/gb/gb.h"

#include <string.h>

enum { LOW_BITS, HIGH_BITS, HIGH_BITS_EVERYWHERE };

/* A multicart holds four games of 16 banks, and leaves the fifth bit unconnected. Its header does
 * not say so, but each game has one of its own. */
static bool is_multicart(const GbCartridge *cartridge) {
    const uint8_t *logo = cartridge->rom + HEADER_LOGO;
    return cartridge->rom_banks == 64 &&
           memcmp(logo, logo + (size_t)16 * ROM_BANK, HEADER_LOGO_SIZE) == 0;
}

static void write_register(Gb *gb, uint16_t address, uint8_t value) {
    GbMapper *mapper = &gb->state.mapper;
    uint8_t *registers = mapper->registers;
    switch (address >> 13) {
    case 0: mapper->ram_enabled = (value & 0xF) == 0xA; return;
    case 1: registers[LOW_BITS] = value & 0x1F; break;
    case 2: registers[HIGH_BITS] = value & 3; break;
    default: registers[HIGH_BITS_EVERYWHERE] = value & 1; break;
    }
    int banks_per_group = is_multicart(&gb->cartridge) ? 16 : 32;
    int low = registers[LOW_BITS] ? registers[LOW_BITS] : 1;
    mapper->ram_bank = registers[HIGH_BITS_EVERYWHERE] ? registers[HIGH_BITS] : 0;
    mapper->rom_banks[0] = (uint16_t)(mapper->ram_bank * banks_per_group);
    mapper->rom_banks[1] =
        (uint16_t)(registers[HIGH_BITS] * banks_per_group | (low & (banks_per_group - 1)));
}

const GbBoard gb_mbc1 = {.write_register = write_register};
