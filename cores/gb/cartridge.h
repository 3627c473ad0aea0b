/* A cartridge: ROM, perhaps RAM and a clock, and the mapper that banks them. */
#pragma once

#include "cores/core.h"
#include "cores/gb/boards/rtc.h"

enum { ROM_BANK = 0x4000, CART_RAM_BANK = 0x2000, MAX_CART_RAM = 16 * CART_RAM_BANK };

enum {
    HEADER_LOGO = 0x104,
    HEADER_LOGO_SIZE = 48,
    HEADER_TITLE = 0x134,
    HEADER_CGB_FLAG = 0x143,
    HEADER_NEW_LICENSEE = 0x144,
    HEADER_TYPE = 0x147,
    HEADER_ROM_SIZE = 0x148,
    HEADER_RAM_SIZE = 0x149,
    HEADER_OLD_LICENSEE = 0x14B,
    HEADER_CHECKSUM = 0x14D,
    HEADER_END = 0x150,
};

typedef struct {
    uint16_t rom_banks[2]; /* at $0000 and $4000 */
    uint8_t ram_bank;
    bool ram_enabled;
    uint8_t registers[3]; /* each board's own */
    GbRtc rtc;
} GbMapper;

typedef struct {
    /* A write to $0000-$7FFF. It may leave bank numbers that are too large for the chips. */
    void (*write_register)(Gb *gb, uint16_t address, uint8_t value);
    /* For $A000-$BFFF where that is not plain RAM. `is_special` is NULL if it always is. */
    bool (*is_special)(const Gb *gb);
    uint8_t (*read_special)(Gb *gb, uint16_t address);
    void (*write_special)(Gb *gb, uint16_t address, uint8_t value);
} GbBoard;

extern const GbBoard gb_rom_only, gb_mbc1, gb_mbc2, gb_mbc3, gb_mbc5;

typedef struct {
    const GbBoard *board; /* NULL if we do not have it */
    const char *board_name;
    const uint8_t *rom;
    unsigned rom_banks; /* a power of two */
    size_t ram_size;
    bool has_battery, has_clock, has_rumble;
} GbCartridge;

/* header.c */
void gb_read_header(const uint8_t *rom, size_t size, Cartridge *cartridge);
GbCartridge gb_identify_cartridge(const uint8_t *rom, size_t size);

const uint8_t *gb_cartridge_rom(const Gb *gb, int half);
/* The bank at $A000, if it is enabled and a whole bank of plain RAM. */
const uint8_t *gb_cartridge_plain_ram(const Gb *gb);
/* Whether anything drives the bus when $A000-$BFFF is read. */
bool gb_cartridge_answers(const Gb *gb);

uint8_t gb_cartridge_read(Gb *gb, uint16_t address);
void gb_cartridge_write(Gb *gb, uint16_t address, uint8_t value);
void gb_cartridge_store(Gb *gb, uint16_t address, size_t offset, uint8_t value);
void gb_cartridge_reset(Gb *gb);
