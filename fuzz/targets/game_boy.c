/* Random Game Boy programs on random cartridges. Plain noise would lock the CPU within a few
 * instructions, so each four bytes become a step that is likely to reach the hardware. */
#include "cores/gb/cartridge.h"
#include "fuzz/fuzzing.h"

#include <string.h>

enum { CHOICES, TYPE, RAM_SIZE, BANKS, CGB_FLAG, STEPS };
enum { STEP_SIZE = 4, LONGEST_STEP = 5, MOST_BANKS = 8, ENTRY = 0x100, JP = 0xC3, RETI = 0xD9 };

static void assemble(const uint8_t step[STEP_SIZE], uint8_t *code) {
    uint8_t low = step[1];
    uint8_t high = step[2];
    uint8_t value = step[3];
    const uint8_t forms[][LONGEST_STEP] = {
        {0x3E, value, 0xE0, low & 0x7F},        /* ld a, value; ldh [any register], a */
        {0x3E, value, 0xE0, 0x40 | (low & 15)}, /* ...one of the PPU's */
        {0x3E, value, 0xE0, 0x50 | (low & 7)},  /* ...one of VRAM DMA's */
        {0x3E, value, 0xEA, low, high},         /* ...anywhere */
        {0xFA, low, high},                      /* ld a, [anywhere] */
        {0x06, value, 0x05, 0x20, 0xFD},        /* a delay */
        {0x3E, value, 0xE0, 0xFF, 0xFB},        /* enable interrupts */
        {low, high, value},
    };
    memcpy(code, forms[step[0] % G_N_ELEMENTS(forms)], LONGEST_STEP);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < STEPS)
        return 0;
    static const uint8_t jump_to_start[] = {JP, HEADER_END & 0xFF, HEADER_END >> 8};
    static uint8_t rom[MOST_BANKS * ROM_BANK];
    memset(rom, RETI, ROM_BANK);
    memcpy(rom + ENTRY, jump_to_start, sizeof jump_to_start);
    rom[HEADER_TYPE] = data[TYPE] % 32;
    rom[HEADER_RAM_SIZE] = data[RAM_SIZE] % 8;
    rom[HEADER_ROM_SIZE] = 0;
    rom[HEADER_CGB_FLAG] = data[CGB_FLAG] & 0x80;
    size_t end = HEADER_END;
    for (size_t at = STEPS; at + STEP_SIZE <= size && end < ROM_BANK / 2;
         at += STEP_SIZE, end += LONGEST_STEP)
        assemble(data + at, rom + end);
    memcpy(rom + end, jump_to_start, sizeof jump_to_start);

    size_t banks = data[BANKS] % (MOST_BANKS - 1) + 2;
    for (size_t bank = 1; bank < banks; bank++)
        memcpy(rom + bank * ROM_BANK, rom, ROM_BANK);
    play_rom(scratch_write("game.gb", rom, banks * ROM_BANK), data[CHOICES]);
    return 0;
}
