#include "harness/explore/player.h"

#include "harness/script/input_script.h"

#include <string.h>

enum { LONGEST_LEG = 12, FRAMES_PER_BOOKMARK = 200, RECENT_STRETCHES = 4096, LINE = 64 };

static const Memory variable_memories[] = {MEMORY_WORK_RAM, MEMORY_HIGH_RAM, MEMORY_CART_RAM};

struct Player {
    Game *game;
    const Reach *reach;
    uint8_t *variables; /* as they were after the last leg */
    size_t variable_count;

    /* While scouting */
    Sightings *sightings;
    const Bookmark *last_bookmark;
    uint32_t frames_since_bookmark;
    Address landed;
    uint64_t recent[RECENT_STRETCHES]; /* by hash; a loop need be looked up only once */
    bool crashed;
};

Game *outset_boot(const Outset *outset, GError **error) {
    Game *game = game_boot(outset->program, outset->settings, &(Combination){0}, error);
    if (game)
        instruments_start_meter(&game->instruments);
    return game;
}

static Span variables_in(const Player *player, size_t index) {
    return player->game->core->type->memory(player->game->core, variable_memories[index]);
}

Player *player_new(const Outset *outset, const Reach *reach, GError **error) {
    Game *game = outset_boot(outset, error);
    if (!game)
        return NULL;
    g_autoptr(Player) player = g_new0(Player, 1);
    player->game = game;
    player->reach = reach;
    for (size_t i = 0; i < G_N_ELEMENTS(variable_memories); i++)
        player->variable_count += variables_in(player, i).size;
    player->variables = g_malloc0(player->variable_count);
    if (outset->start && !input_script_play(game, outset->start, error))
        return NULL;
    return g_steal_pointer(&player);
}

void player_free(Player *player) {
    game_free(player->game);
    g_free(player->variables);
    g_free(player);
}

Game *player_game(Player *player) {
    return player->game;
}

size_t player_variable_count(const Player *player) {
    return player->variable_count;
}

bool player_go_to(Player *player, const Bookmark *bookmark, GError **error) {
    checker_forget_findings(player->game->checker);
    meter_forget_frames(player->game->instruments.meter);
    return bookmark_restore(bookmark, player->game, error);
}

static void raise_peak(WorstFrame *peak, uint32_t value, uint32_t frame) {
    if (value > peak->value)
        *peak = (WorstFrame){value, frame};
}

void peaks_take_from_meter(Peaks *peaks, Game *game, uint32_t skipped,
                           uint32_t *load_short_of_lag) {
    const GArray *frames = meter_frames(game->instruments.meter);
    for (guint i = skipped; peaks && i < frames->len; i++) {
        const FrameFigures *frame = &g_array_index(frames, FrameFigures, i);
        if (!frame->counts || !frame->total)
            continue;
        uint32_t load =
            (uint32_t)((uint64_t)(frame->total - frame->idle) * FULL_LOAD / frame->total);
        raise_peak(&peaks->of[PEAK_LOAD], load, frame->frame);
        raise_peak(&peaks->of[PEAK_VBLANK], frame->vblank, frame->frame);
        raise_peak(&peaks->of[PEAK_SPRITES], frame->sprites_per_line, frame->frame);
        if (load_short_of_lag && frame->idle)
            *load_short_of_lag = MAX(*load_short_of_lag, load);
    }
    meter_forget_frames(game->instruments.meter);
}

/* Frame by frame, as game_hold() would draw the last of a long one. */
static bool play_hold(Player *player, Hold hold, GError **error) {
    while (hold.frames--)
        if (!game_hold(player->game, (Pads){{hold.buttons}}, 1, error))
            return false;
    return true;
}

bool player_play(Player *player, const Route *route, Peaks *peaks, GError **error) {
    for (guint i = 0; i < route->len; i++)
        if (!play_hold(player, route_at(route, i), error))
            return false;
    peaks_take_from_meter(peaks, player->game, 0, NULL);
    return true;
}

static bool follow_code(const Hook *hook, const Fact *fact, G_GNUC_UNUSED GError **error) {
    Player *player = hook->data;
    if (fact->kind == FACT_CRASH) {
        player->crashed = true;
        return true;
    }
    CodeSpan stretch = reach_stretch(player->reach, player->landed, fact->step.from);
    player->landed = fact->step.to;
    uint64_t key = (uint64_t)stretch.size << 32 | stretch.start;
    uint64_t *recent = &player->recent[(stretch.start + stretch.size * 31) % RECENT_STRETCHES];
    if (*recent != key && !player->crashed && reach_lacks(player->reach, stretch))
        g_array_append_val(player->sightings->stretches, stretch);
    *recent = key;
    return true;
}

static void note_value(GArray *values, size_t first, Span memory, size_t at) {
    NewValue value = {
        (uint32_t)(first + at),
        memory.bytes[at],
        {at ? memory.bytes[at - 1] : 0, at + 1 < memory.size ? memory.bytes[at + 1] : 0}};
    g_array_append_val(values, value);
}

/* `values` may be NULL, to only catch up. */
static void follow_variables(Player *player, GArray *values) {
    size_t first = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(variable_memories); i++) {
        Span now = variables_in(player, i);
        uint8_t *before = player->variables + first;
        for (size_t line = 0; line < now.size; line += LINE) {
            size_t size = MIN(LINE, now.size - line);
            if (memcmp(before + line, now.bytes + line, size) == 0)
                continue;
            for (size_t at = line; values && at < line + size; at++)
                if (before[at] != now.bytes[at])
                    note_value(values, first, now, at);
            memcpy(before + line, now.bytes + line, size);
        }
        first += now.size;
    }
}

static bool scout_hold(Player *player, Hold hold, GError **error) {
    Sightings *sightings = player->sightings;
    while (hold.frames && !player->crashed) {
        Leg leg = {.hold = {hold.buttons, MIN(hold.frames, LONGEST_LEG)}};
        hold.frames -= leg.hold.frames;
        if (!play_hold(player, leg.hold, error))
            return false;
        /* What a lost CPU does to memory is no progress. */
        if (!player->crashed) {
            follow_variables(player, sightings->values);
            peaks_take_from_meter(&leg.peaks, player->game, 0, &leg.load_short_of_lag);
        }
        player->frames_since_bookmark += leg.hold.frames;
        if (player->last_bookmark && !player->crashed &&
            player->frames_since_bookmark >= FRAMES_PER_BOOKMARK) {
            player->last_bookmark = leg.bookmark =
                bookmark_take(player->game, player->last_bookmark, error);
            player->frames_since_bookmark = 0;
            if (!leg.bookmark)
                return false;
        }
        leg.stretches_end = sightings->stretches->len;
        leg.crashed = player->crashed;
        leg.values_end = sightings->values->len;
        g_array_append_val(sightings->legs, leg);
    }
    return true;
}

bool player_scout(Player *player, const Route *route, const Bookmark *start, Sightings *sightings,
                  GError **error) {
    Instruments *instruments = &player->game->instruments;
    player->sightings = sightings;
    player->landed = (Address){BANK_MAPPED, 0};
    player->crashed = false;
    player->last_bookmark = start;
    player->frames_since_bookmark = 0;
    memset(player->recent, 0, sizeof player->recent);
    follow_variables(player, NULL);
    guint hook = instruments_add_hook(
        instruments,
        (Hook){.facts = STEP_FACTS | FACT_BIT(FACT_CRASH), .run = follow_code, .data = player});
    bool played = true;
    for (guint i = 0; played && i < route->len; i++)
        played = scout_hold(player, route_at(route, i), error);
    instruments_remove_hook(instruments, hook);
    game_listen(player->game);
    return played;
}

Sightings sightings_start(void) {
    return (Sightings){g_array_new(FALSE, FALSE, sizeof(Leg)),
                       g_array_new(FALSE, FALSE, sizeof(CodeSpan)),
                       g_array_new(FALSE, FALSE, sizeof(NewValue))};
}

void sightings_clear(Sightings *sightings) {
    for (guint i = 0; sightings->legs && i < sightings->legs->len; i++)
        g_clear_pointer(&g_array_index(sightings->legs, Leg, i).bookmark, bookmark_free);
    g_clear_pointer(&sightings->legs, g_array_unref);
    g_clear_pointer(&sightings->stretches, g_array_unref);
    g_clear_pointer(&sightings->values, g_array_unref);
}
