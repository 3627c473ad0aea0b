/* However a console is run, and wherever it is stopped, the ROM, the probe and the screen must
 * all see the same. */
#include "tests/gb/random_program.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { SEEDS = 24, FRAMES = 30, PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT };

typedef struct {
    Core *core;
    /* Chips catch up in different orders, so this is a sum. */
    uint64_t facts[FACT_KIND_COUNT];
    unsigned stop_countdown;
    uint32_t pixels[PIXELS];
} Player;

static void add_fact(void *listener, const Fact *fact) {
    Player *player = listener;
    uint64_t detail = 0;
    if (fact->kind == FACT_VIDEO_ACCESS)
        detail = fact->access.lock + 4U * fact->pc.offset;
    else if (fact->kind == FACT_DMA_BLOCK)
        detail = fact->dma.lost;
    else if (fact->kind == FACT_JUNK)
        detail = fact->junk.effect + 8U * fact->junk.origin.offset;
    else if (fact->kind == FACT_FRAME_END)
        detail = fact->frame.most_sprites_on_a_line + 64U * fact->frame.sprites_shown;
    if (fact->kind == FACT_IDLE)
        player->facts[FACT_IDLE] += (uint64_t)fact->idle.cycles << 16 * fact->idle.kind;
    else if (fact->kind != FACT_JUMP && fact->kind != FACT_CALL && fact->kind != FACT_RETURN)
        player->facts[fact->kind] += (fact->when.cycle + fact->when.dot) * 1000003 + detail;
    if (player->stop_countdown && !--player->stop_countdown)
        gb_core.stop(player->core);
}

static void player_free(Player *player) {
    gb_core.destroy(player->core);
    g_free(player);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

static Player *player_new(const Program *program, Model model, bool no_shortcuts) {
    Player *player = g_new0(Player, 1);
    player->core = gb_core.create(&(CoreSetup){.rom = program->rom,
                                               .rom_size = program->size,
                                               .model = model,
                                               .no_shortcuts = no_shortcuts});
    player->core->probe = (Probe){.wanted = ~(FactSet)0, .report = add_fact, .listener = player};
    return player;
}

static bool play(Player *player, bool draw) {
    return gb_core.run(player->core, (Pads){0}, &(Output){.pixels = draw ? player->pixels : NULL});
}

static const char *difference(const Player *a, const Player *b, bool in_pixels_too) {
    if (gb_core.now(a->core).cycle != gb_core.now(b->core).cycle)
        return "time";
    for (Memory memory = 0; memory <= MEMORY_PALETTES; memory++) {
        Span span = gb_core.memory(a->core, memory);
        if (span.size && memcmp(span.bytes, gb_core.memory(b->core, memory).bytes, span.size) != 0)
            return "memory";
    }
    if (memcmp(a->facts, b->facts, sizeof a->facts) != 0)
        return "facts";
    return in_pixels_too && memcmp(a->pixels, b->pixels, sizeof a->pixels) != 0 ? "pixels" : NULL;
}

static void assert_same(const Player *a, const Player *b, bool in_pixels_too, uint32_t seed) {
    const char *what = difference(a, b, in_pixels_too);
    cr_assert_null(what, "seed %u differs in %s on frame %u", seed, what,
                   gb_core.now(a->core).frame - 1);
}

/* Half the programs poke only a few things, as lines that are left alone take the shortcuts. */
static Program *program_for(uint32_t seed) {
    Pokes some = (seed * 2654435761U >> 8 & seed * 2246822519U >> 12) | POKE_TIMER;
    return random_program(seed % 2, seed, seed % 4 < 2 ? POKE_EVERYTHING : some & POKE_EVERYTHING);
}

Test(gb_shortcuts, the_fast_ways_agree_with_the_plain_one) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autofree Program *program = program_for(seed);
        g_autoptr(Player) plain = player_new(program, seed % 2, true);
        g_autoptr(Player) fast = player_new(program, seed % 2, false);
        g_autoptr(Player) unseen = player_new(program, seed % 2, false);
        for (int frame = 0; frame < FRAMES; frame++) {
            play(plain, true);
            play(fast, true);
            play(unseen, false);
            assert_same(plain, fast, true, seed);
            assert_same(plain, unseen, false, seed);
        }
    }
}

Test(gb_shortcuts, a_snapshot_taken_anywhere_continues_identically) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autofree Program *program = program_for(seed);
        g_autoptr(Player) steady = player_new(program, seed % 2, false);
        g_autoptr(Player) moved = player_new(program, seed % 2, false);
        g_autoptr(Player) spare = player_new(program, seed % 2, false);
        g_autofree void *state = g_malloc(gb_core.state_size(moved->core));
        unsigned moves = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            play(steady, true);
            for (moved->stop_countdown = 1 + moves % 7; !play(moved, true); moves++) {
                Core *old = moved->core;
                gb_core.save_state(old, state);
                gb_core.load_state(spare->core, state);
                moved->core = spare->core;
                moved->core->probe = old->probe;
                spare->core = old;
                moved->stop_countdown = 1 + moves % 97;
            }
            assert_same(steady, moved, true, seed);
        }
        cr_assert_gt(moves, FRAMES);
    }
}

Test(gb_shortcuts, random_bytes_are_a_rom_too) {
    static const uint8_t types[] = {0x00, 0x03, 0x06, 0x10, 0x1E};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree Program *program = program_new(seed % 2);
        program_use_mapper(program, types[seed % G_N_ELEMENTS(types)]);
        for (size_t index = 0; index < program->size; index++) {
            uint8_t byte = g_rand_int(random) & 0xFF;
            bool would_end_it = byte == STOP || byte == HALT ||
                                strchr("\xD3\xDB\xDD\xE3\xE4\xEB\xEC\xED\xF4\xFC\xFD", byte);
            if (index < 0x100 || index >= HEADER_END)
                program->rom[index] = would_end_it ? LDH_TO : byte;
        }
        g_autoptr(Player) plain = player_new(program, seed % 2, true);
        g_autoptr(Player) fast = player_new(program, seed % 2, false);
        for (int frame = 0; frame < 5; frame++) {
            play(plain, true);
            play(fast, true);
            assert_same(plain, fast, true, seed);
        }
    }
}
