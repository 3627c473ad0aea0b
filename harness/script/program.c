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

static Program *read_program(const char *rom_path, const char *symbols_path, GError **error) {
    g_autoptr(Program) program = g_rc_box_new0(Program);
    program->rom = rom_load(rom_path, error);
    if (program->rom)
        program->symbols = symbols_load(symbols_path, rom_path, &program->rom->cartridge, error);
    return program->symbols ? g_steal_pointer(&program) : NULL;
}

Program *program_load(const char *rom_path, const char *symbols_path, GError **error) {
    static GHashTable *kept;
    g_autofree char *stamp = file_stamp(rom_path);
    if (!stamp)
        return read_program(rom_path, symbols_path, error);
    if (!kept)
        kept =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_release);

    g_autofree char *key = g_strjoin("\n", stamp, symbols_path, NULL);
    Program *program = g_hash_table_lookup(kept, key);
    if (!program) {
        program = read_program(rom_path, symbols_path, error);
        if (!program)
            return NULL;
        if (g_hash_table_size(kept) == MAX_KEPT)
            g_hash_table_remove_all(kept);
        g_hash_table_insert(kept, g_steal_pointer(&key), program);
    }
    return program_acquire(program);
}
