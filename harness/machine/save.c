#include "harness/machine/save.h"

/* RAM comes in multiples of MBC2's. Older emulators end the footer with a 32-bit time. */
enum { SMALLEST_RAM = 512, SHORT_FOOTER_SIZE = CLOCK_FOOTER_SIZE - 4 };

size_t save_footer_size(const Rom *rom, size_t size) {
    size_t excess = size % SMALLEST_RAM;
    bool is_footer = excess == CLOCK_FOOTER_SIZE || excess == SHORT_FOOTER_SIZE;
    return rom->cartridge.family == FAMILY_GAME_BOY && is_footer ? excess : 0;
}

static bool can_save(const Rom *rom, Span memory, GError **error) {
    return memory.size ||
           fail(error, "%s: its header declares no battery or flash, so it has no save", rom->path);
}

/* Emulators differ on whether they write a footer, so only the RAM must fit. */
bool save_load(const Rom *rom, GBytes *save, Span memory, GError **error) {
    if (!can_save(rom, memory, error))
        return false;
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(save, &size);
    size_t ram_size = memory.size - save_footer_size(rom, memory.size);
    if (!size || size - save_footer_size(rom, size) != ram_size)
        return fail(
            error,
            "%s: the save has %zu bytes, but this cartridge keeps %zu; is it another game's?",
            rom->path, size, ram_size);
    memcpy(memory.bytes, bytes, MIN(size, memory.size));
    return true;
}

GBytes *save_read(const Rom *rom, Span memory, GError **error) {
    return can_save(rom, memory, error) ? g_bytes_new(memory.bytes, memory.size) : NULL;
}
