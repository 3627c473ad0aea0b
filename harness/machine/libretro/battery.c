#include "harness/machine/libretro/battery.h"

#include "harness/machine/libretro/host.h"
#include "harness/machine/save.h"
#include "harness/support/process.h"

#include <glib/gstdio.h>

/* A footer gives each of the clock's five registers, and then each latched one, four bytes. */
enum { CLOCK_REGISTERS = 10, FOOTER_STRIDE = 4 };

static uint8_t *clock_registers(const KnownCore *known) {
    Span clock = host_memory(RETRO_MEMORY_RTC);
    return known->exposes_clock && clock.size >= CLOCK_REGISTERS ? clock.bytes : NULL;
}

bool battery_load(const Rom *rom, const KnownCore *known, GBytes *save, GError **error) {
    Span ram = host_memory(RETRO_MEMORY_SAVE_RAM);
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(save, &size);
    size_t footer = save_footer_size(rom, size);
    /* The built-in core has already taken it, so the fault is not in the save. */
    if (rom->cartridge.supported && size - footer != ram.size)
        return needs_builtin(error, "%s cannot start from this cartridge's save", host_title());
    if (size > footer && !save_load(rom, save, ram, error))
        return false;
    uint8_t *clock = footer ? clock_registers(known) : NULL;
    for (size_t i = 0; clock && i < CLOCK_REGISTERS; i++)
        clock[i] = bytes[ram.size + i * FOOTER_STRIDE];
    return true;
}

static GBytes *save_is_hidden(GError **error) {
    needs_builtin(error, "%s does not give out this cartridge's save", host_title());
    return NULL;
}

GBytes *battery_read(const Rom *rom, const KnownCore *known, size_t builtin_size, GError **error) {
    Span ram = host_memory(RETRO_MEMORY_SAVE_RAM);
    const uint8_t *clock = save_footer_size(rom, builtin_size) ? clock_registers(known) : NULL;
    if (!clock)
        return builtin_size && !ram.size ? save_is_hidden(error) : save_read(rom, ram, error);
    uint8_t footer[CLOCK_FOOTER_SIZE] = {0};
    for (size_t i = 0; i < CLOCK_REGISTERS; i++)
        footer[i * FOOTER_STRIDE] = clock[i];
    GByteArray *save = g_byte_array_append(g_byte_array_new(), ram.bytes, ram.size);
    return g_byte_array_free_to_bytes(g_byte_array_append(save, footer, sizeof footer));
}

typedef struct {
    const uint8_t *next, *end;
} Reader;

static size_t read_big_endian(Reader *reader, int size) {
    size_t value = 0;
    while (size-- && reader->next < reader->end)
        value = value << 8 | *reader->next++;
    return value;
}

/* IPS: "PATCH", records, "EOF". A record is an offset, a length and that many bytes; or if the
 * length is zero, a count and one byte to repeat. */
static void apply_patch(const uint8_t *patch, size_t patch_size, Span target) {
    Reader reader = {patch + MIN(patch_size, strlen("PATCH")), patch + patch_size};
    while ((size_t)(reader.end - reader.next) > strlen("EOF")) {
        size_t offset = read_big_endian(&reader, 3);
        size_t length = read_big_endian(&reader, 2);
        size_t repeats = length ? 0 : read_big_endian(&reader, 2);
        size_t value = length ? 0 : read_big_endian(&reader, 1);
        for (size_t end = offset + length + repeats; offset < end; offset++) {
            value = length ? read_big_endian(&reader, 1) : value;
            if (offset < target.size)
                target.bytes[offset] = (uint8_t)value;
        }
    }
}

static void shut_down(Process *parent, G_GNUC_UNUSED void *data) {
    host_shut_down();
    process_send(parent, NULL, 0);
}

/* The core writes its patch only as it shuts down, so a copy of this process does that. */
GBytes *flash_read(const KnownCore *known, const char *folder, Span loaded, GError **error) {
    if (!known->saves_flash_as_patch)
        return save_is_hidden(error);
    g_autoptr(Process) copy = process_fork(shut_down, NULL, error);
    if (!copy)
        return NULL;
    g_autoptr(GBytes) done = process_receive(copy, NO_DEADLINE);
    if (!done) {
        fail(error, "%s %s while saving", host_title(), process_end(copy));
        return NULL;
    }
    Span flash = {g_memdup2(loaded.bytes, loaded.size), loaded.size};
    g_autofree char *path = g_build_filename(folder, "game.ips", NULL);
    g_autofree char *patch = NULL;
    size_t patch_size = 0;
    if (g_file_get_contents(path, &patch, &patch_size, NULL))
        apply_patch((const uint8_t *)patch, patch_size, flash);
    g_remove(path);
    return g_bytes_new_take(flash.bytes, flash.size);
}
