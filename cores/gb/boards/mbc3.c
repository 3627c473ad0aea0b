/* MBC3, whose RAM banks 8 to 12 are its clock; and MBC30, which has twice the ROM and RAM. */
#include "cores/gb/gb.h"

enum { FIRST_CLOCK_BANK = 8 };

static void write_register(Gb *gb, uint16_t address, uint8_t value) {
    GbMapper *mapper = &gb->state.mapper;
    uint8_t rom_bank = gb->cartridge.rom_banks > 128 ? value : value & 0x7F;
    switch (address >> 13) {
    case 0: mapper->ram_enabled = (value & 0xF) == 0xA; break;
    case 1: mapper->rom_banks[1] = rom_bank ? rom_bank : 1; break;
    case 2: mapper->ram_bank = value & 0xF; break;
    default: gb_rtc_latch(&mapper->rtc, gb->state.now); break;
    }
}

/* With a clock fitted, a bank that is neither RAM nor clock selects nothing. */
static bool is_not_ram(const Gb *gb) {
    unsigned ram_banks = gb->cartridge.ram_size > (size_t)4 * CART_RAM_BANK ? 8 : 4;
    return gb->cartridge.has_clock && gb->state.mapper.ram_bank >= ram_banks;
}

static uint8_t read_clock(Gb *gb, uint16_t address) {
    (void)address;
    unsigned field = gb->state.mapper.ram_bank - (unsigned)FIRST_CLOCK_BANK;
    return field < RTC_FIELDS ? gb->state.mapper.rtc.counters[RTC_LATCHED][field] : 0xFF;
}

static void write_clock(Gb *gb, uint16_t address, uint8_t value) {
    (void)address;
    unsigned field = gb->state.mapper.ram_bank - (unsigned)FIRST_CLOCK_BANK;
    if (field < RTC_FIELDS)
        gb_rtc_write(&gb->state.mapper.rtc, gb->state.now, field, value);
}

const GbBoard gb_mbc3 = {write_register, is_not_ram, read_clock, write_clock};
