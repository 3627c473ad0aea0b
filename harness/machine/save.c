#include "harness/machine/save.h"

/* A footer gives each register four bytes, and ends with the time of saving, in eight or four.
 * That is ignored, and written as zero: a run must not depend on when it is made. */
enum { REGISTER_STRIDE = 4, FOOTER_SIZE = 48, SHORT_FOOTER_SIZE = 44 };

SaveMemory save_memory_of(Core *core) {
    return (SaveMemory){core->type->memory(core, MEMORY_SAVE),
                        core->type->memory(core, MEMORY_CLOCK)};
}

static bool can_save(const Rom *rom, SaveMemory memory, GError **error) {
    return memory.contents.size || memory.clock.size ||
           fail(error, "%s: its header declares no battery or flash, so it has no save", rom->path);
}

/* Emulators differ on when they write a footer, so one may be there or not, with a clock or not. */
bool save_load(const Rom *rom, GBytes *save, SaveMemory memory, GError **error) {
    if (!can_save(rom, memory, error))
        return false;
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(save, &size);
    size_t kept = memory.contents.size;
    bool has_footer = rom->cartridge.family == FAMILY_GAME_BOY &&
                      (size == kept + FOOTER_SIZE || size == kept + SHORT_FOOTER_SIZE);
    if (size != kept && !has_footer)
        return fail(
            error,
            "%s: the save has %zu bytes, but this cartridge keeps %zu; is it another game's?",
            rom->path, size, kept);
    if (kept)
        memcpy(memory.contents.bytes, bytes, kept);
    for (size_t i = 0; has_footer && i < memory.clock.size; i++)
        memory.clock.bytes[i] = bytes[kept + i * REGISTER_STRIDE];
    return true;
}

GBytes *save_read(const Rom *rom, SaveMemory memory, GError **error) {
    if (!can_save(rom, memory, error))
        return NULL;
    uint8_t footer[FOOTER_SIZE] = {0};
    for (size_t i = 0; i < memory.clock.size; i++)
        footer[i * REGISTER_STRIDE] = memory.clock.bytes[i];
    GByteArray *save = g_byte_array_new();
    g_byte_array_append(save, memory.contents.bytes, memory.contents.size);
    g_byte_array_append(save, footer, memory.clock.size ? sizeof footer : 0);
    return g_byte_array_free_to_bytes(save);
}
