#include "tests/support/player.h"

#include <criterion/criterion.h>
#include <glib.h>

typedef struct {
    Core *core;
    /* Chips catch up in different orders, so this is a sum. */
    uint64_t facts[FACT_KIND_COUNT];
    unsigned stop_countdown;
    uint32_t pixels[MAX_SCREEN_PIXELS];
} Player;

static uint64_t detail_of(const Fact *fact) {
    switch (fact->kind) {
    case FACT_VIDEO_ACCESS: return fact->access.lock + 4U * fact->pc.offset;
    case FACT_DMA_BLOCK:
    case FACT_DMA_END: return fact->dma.lost;
    case FACT_JUNK: return fact->junk.effect + 8U * fact->junk.origin.offset;
    case FACT_CROWDED_LINE: return fact->crowd.count + 64U * fact->crowd.opaque[0];
    case FACT_FRAME_END:
        return fact->frame.most_sprites_on_a_line + 64U * fact->frame.sprites_shown;
    default: return 0;
    }
}

static void add_fact(void *listener, const Fact *fact) {
    Player *player = listener;
    /* Skipped turns of a loop report no steps, and their idle time all at once. */
    if (fact->kind == FACT_IDLE)
        player->facts[FACT_IDLE] += (uint64_t)fact->idle.cycles << 16 * fact->idle.kind;
    else if (fact->kind != FACT_JUMP && fact->kind != FACT_CALL && fact->kind != FACT_RETURN)
        player->facts[fact->kind] +=
            (fact->when.cycle + fact->when.dot) * 1000003 + detail_of(fact);
    if (player->stop_countdown && !--player->stop_countdown)
        player->core->type->stop(player->core);
}

static void player_free(Player *player) {
    player->core->type->destroy(player->core);
    g_free(player);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

static Player *player_new(const CoreType *type, CoreSetup setup, bool no_shortcuts) {
    Player *player = g_new0(Player, 1);
    setup.no_shortcuts = no_shortcuts;
    player->core = type->create(&setup);
    player->core->probe = (Probe){.wanted = ~(FactSet)0, .report = add_fact, .listener = player};
    return player;
}

static bool play(Player *player, bool draw) {
    Output output = {.pixels = draw ? player->pixels : NULL};
    return player->core->type->run(player->core, (Pads){0}, &output);
}

static const char *difference(const Player *a, const Player *b, bool in_pixels_too) {
    const CoreType *type = a->core->type;
    if (type->now(a->core).cycle != type->now(b->core).cycle)
        return "time";
    for (Memory memory = 0; memory <= MEMORY_SAVE; memory++) {
        Span span = type->memory(a->core, memory);
        if (span.size && memcmp(span.bytes, type->memory(b->core, memory).bytes, span.size) != 0)
            return "memory";
    }
    if (memcmp(a->facts, b->facts, sizeof a->facts) != 0)
        return "facts";
    return in_pixels_too && memcmp(a->pixels, b->pixels, sizeof a->pixels) != 0 ? "pixels" : NULL;
}

static void assert_same(const Player *a, const Player *b, bool in_pixels_too, uint32_t seed) {
    const char *what = difference(a, b, in_pixels_too);
    cr_assert_null(what, "seed %u differs in %s on frame %u", seed, what,
                   a->core->type->now(a->core).frame - 1);
}

void assert_shortcuts_agree(const CoreType *type, CoreSetup setup, int frames, uint32_t seed) {
    g_autoptr(Player) plain = player_new(type, setup, true);
    g_autoptr(Player) fast = player_new(type, setup, false);
    g_autoptr(Player) unseen = player_new(type, setup, false);
    for (int frame = 0; frame < frames; frame++) {
        play(plain, true);
        play(fast, true);
        play(unseen, false);
        assert_same(plain, fast, true, seed);
        assert_same(plain, unseen, false, seed);
    }
}

void assert_snapshots_continue(const CoreType *type, CoreSetup setup, int frames, uint32_t seed) {
    g_autoptr(Player) steady = player_new(type, setup, false);
    g_autoptr(Player) moved = player_new(type, setup, false);
    g_autoptr(Player) spare = player_new(type, setup, false);
    g_autofree void *state = g_malloc(type->state_size(moved->core));
    unsigned moves = 0;
    for (int frame = 0; frame < frames; frame++) {
        play(steady, true);
        for (moved->stop_countdown = 1 + moves % 7; !play(moved, true); moves++) {
            Core *old = moved->core;
            type->save_state(old, state);
            type->load_state(spare->core, state);
            moved->core = spare->core;
            moved->core->probe = old->probe;
            spare->core = old;
            moved->stop_countdown = 1 + moves % 97;
        }
        assert_same(steady, moved, true, seed);
    }
    cr_assert_gt(moves, (unsigned)frames / 2);
}
