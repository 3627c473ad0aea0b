/* However a console is run, and wherever it is stopped, the ROM, the probe and the screen must
 * all see the same. */
#include "tests/gb/random_program.h"
#include "tests/support/player.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { SEEDS = 24, FRAMES = 30 };

/* Half the programs poke only a few things, as lines that are left alone take the shortcuts. */
static Program *program_for(uint32_t seed) {
    Pokes some = (seed * 2654435761U >> 8 & seed * 2246822519U >> 12) | POKE_TIMER;
    return random_program(seed % 2, seed, seed % 4 < 2 ? POKE_EVERYTHING : some & POKE_EVERYTHING);
}

static CoreSetup setup_for(const Program *program, uint32_t seed) {
    return (CoreSetup){.rom = program->rom, .rom_size = program->size, .model = seed % 2};
}

Test(gb_shortcuts, the_fast_ways_agree_with_the_plain_one) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autofree Program *program = program_for(seed);
        assert_shortcuts_agree(&gb_core, setup_for(program, seed), FRAMES, seed);
    }
}

Test(gb_shortcuts, a_snapshot_taken_anywhere_continues_identically) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autofree Program *program = program_for(seed);
        assert_snapshots_continue(&gb_core, setup_for(program, seed), FRAMES, seed);
    }
}

static bool would_end_the_run(uint8_t opcode) {
    return opcode == STOP || opcode == HALT ||
           strchr("\xD3\xDB\xDD\xE3\xE4\xEB\xEC\xED\xF4\xFC\xFD", opcode);
}

Test(gb_shortcuts, random_bytes_are_a_rom_too) {
    static const uint8_t types[] = {0x00, 0x03, 0x06, 0x10, 0x1E};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree Program *program = program_new(seed % 2);
        program_use_mapper(program, types[seed % G_N_ELEMENTS(types)]);
        for (size_t index = 0; index < program->size; index++) {
            uint8_t byte = g_rand_int(random) & 0xFF;
            if (index < 0x100 || index >= HEADER_END)
                program->rom[index] = would_end_the_run(byte) ? LDH_TO : byte;
        }
        assert_shortcuts_agree(&gb_core, setup_for(program, seed), 5, seed);
    }
}
