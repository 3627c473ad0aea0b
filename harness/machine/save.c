#include "harness/machine/save.h"

static bool can_save(const Rom *rom, Span memory, GError **error) {
    return memory.size ||
           fail(error, "%s: its header declares no battery or flash, so it has no save", rom->path);
}

bool save_load(const Rom *rom, GBytes *save, Span memory, GError **error) {
    if (!can_save(rom, memory, error))
        return false;
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(save, &size);
    if (size != memory.size)
        return fail(error, "%s: the save has %zu bytes, but this cartridge keeps %zu", rom->path,
                    size, memory.size);
    memcpy(memory.bytes, bytes, size);
    return true;
}

GBytes *save_read(const Rom *rom, Span memory, GError **error) {
    return can_save(rom, memory, error) ? g_bytes_new(memory.bytes, memory.size) : NULL;
}
