#include "harness/script/program.h"

#include "harness/support/files.h"

enum { MAX_KEPT = 8 };

static void clear_program(void *data) {
    Program *program = data;
    g_clear_pointer(&program->symbols, symbols_free);
    g_clear_pointer(&program->rom, rom_free);
}

Program *program_acquire(Program *program) {
    return g_rc_box_acquire(program);
}

void program_release(Program *program) {
    g_rc_box_release_full(program, clear_program);
}

static Program *read_program(const char *rom_path, const Settings *settings, GError **error) {
    g_autoptr(Program) program = g_rc_box_new0(Program);
    const Rom *rom = program->rom = rom_load(rom_path, error);
    if (!rom)
        return NULL;
    program->symbols =
        symbols_load(settings ? settings->symbols : NULL,
                     (NamedRom){rom_path, &rom->cartridge, rom->bytes, rom->size}, error);
    if (!program->symbols)
        return NULL;
    for (guint i = 0; settings && i < settings->aliases->len; i++)
        symbols_add_alias(program->symbols, g_array_index(settings->aliases, Alias, i));
    return g_steal_pointer(&program);
}

static char *key_of(const char *stamp, const Settings *settings) {
    GString *key = g_string_new(stamp);
    if (settings && settings->symbols)
        g_string_append_printf(key, "\n%s", settings->symbols);
    for (guint i = 0; settings && i < settings->aliases->len; i++) {
        const Alias *alias = &g_array_index(settings->aliases, Alias, i);
        g_string_append_printf(key, "\n%s=%s %d %d %d", alias->name, alias->where,
                               alias->storage.size, alias->storage.is_signed, alias->sets_sign);
    }
    return g_string_free(key, FALSE);
}

Program *program_load(const char *rom_path, const Settings *settings, GError **error) {
    static GHashTable *kept;
    g_autofree char *stamp = file_stamp(rom_path);
    if (!stamp)
        return read_program(rom_path, settings, error);
    if (!kept)
        kept =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_release);

    g_autofree char *key = key_of(stamp, settings);
    Program *program = g_hash_table_lookup(kept, key);
    if (!program) {
        program = read_program(rom_path, settings, error);
        if (!program)
            return NULL;
        if (g_hash_table_size(kept) == MAX_KEPT)
            g_hash_table_remove_all(kept);
        g_hash_table_insert(kept, g_steal_pointer(&key), program);
    }
    return program_acquire(program);
}
