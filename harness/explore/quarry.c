#include "harness/explore/quarry.h"

#include "harness/result/observations.h"

void quarry_free(Quarry *quarry) {
    finding_free(quarry->finding);
    g_clear_pointer(&quarry->route, g_array_unref);
    g_free(quarry);
}

const Finding *quarry_among(const Quarry *quarry, const GPtrArray *findings) {
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->severity >= quarry->finding->severity &&
            finding_has_same_cause(finding, quarry->finding))
            return finding;
    }
    return NULL;
}

typedef struct {
    Quarry *quarry;
    Player *player;
    const Bookmark *start;
    int64_t frames_left;
    const gint *hurry;
    GError *error;
} Shrinker;

static bool can_go_on(const Shrinker *shrinker) {
    return shrinker->frames_left > 0 && !shrinker->error && !g_atomic_int_get(shrinker->hurry);
}

static bool still_leads_there(Shrinker *shrinker, const Route *route) {
    const Quarry *quarry = shrinker->quarry;
    Peaks peaks = {0};
    shrinker->frames_left -= route_frames(route);
    if (!player_go_to(shrinker->player, shrinker->start, &shrinker->error) ||
        !player_play(shrinker->player, route, &peaks, &shrinker->error))
        return false;
    if (!quarry->finding)
        return peaks.of[quarry->peak].value >= quarry->value;
    g_autoptr(GPtrArray) findings = game_findings(player_game(shrinker->player));
    return quarry_among(quarry, findings);
}

/* Replaces some holds by one, and keeps the change if the quarry is still reached. */
static bool try_change(Shrinker *shrinker, guint first, guint count, Hold instead) {
    Route **route = &shrinker->quarry->route;
    g_autoptr(Route) changed = route_new();
    for (guint i = 0; i < (*route)->len; i++)
        if (i == first || i - first >= count)
            route_add(changed, i == first ? instead : route_at(*route, i));
    if (!changed->len || !can_go_on(shrinker) || !still_leads_there(shrinker, changed))
        return false;
    g_array_unref(*route);
    *route = g_steal_pointer(&changed);
    return true;
}

static guint hold_count(const Shrinker *shrinker) {
    return shrinker->quarry->route->len;
}

static Hold hold_at(const Shrinker *shrinker, guint index) {
    return route_at(shrinker->quarry->route, index);
}

static void cut_tail(Shrinker *shrinker) {
    for (guint count = hold_count(shrinker) / 2; count && can_go_on(shrinker);)
        if (count >= hold_count(shrinker) ||
            !try_change(shrinker, hold_count(shrinker) - count, count, (Hold){0}))
            count /= 2;
}

/* One hold as long as all of them, with the buttons that are down for most of that time. */
static Hold summary_of(const Shrinker *shrinker, guint first, guint count) {
    Hold summary = {0};
    uint32_t frames_down[16] = {0};
    for (guint i = first; i < first + count; i++) {
        summary.frames += hold_at(shrinker, i).frames;
        for (int bit = 0; bit < 16; bit++)
            frames_down[bit] +=
                (hold_at(shrinker, i).buttons >> bit & 1U) * hold_at(shrinker, i).frames;
    }
    for (int bit = 0; bit < 16; bit++)
        summary.buttons |= (frames_down[bit] > summary.frames / 2) << bit;
    return summary;
}

/* Tries to do without them; failing that, to keep only their time, which waits and dice need. */
static bool simplify_holds(Shrinker *shrinker, guint first, guint count) {
    Hold summary = summary_of(shrinker, first, count);
    return try_change(shrinker, first, count, (Hold){0}) ||
           (count > 1 && try_change(shrinker, first, count, summary)) ||
           (summary.buttons && try_change(shrinker, first, count, (Hold){0, summary.frames}));
}

static bool drop_holds(Shrinker *shrinker) {
    guint before = hold_count(shrinker);
    for (guint count = before; count && can_go_on(shrinker);
         count = count > 3 ? count * 2 / 3 : count - 1) {
        for (guint first = 0; first < hold_count(shrinker) && can_go_on(shrinker);) {
            guint holds = hold_count(shrinker);
            simplify_holds(shrinker, first, MIN(count, holds - first));
            first += hold_count(shrinker) == holds ? count : 0;
        }
    }
    return hold_count(shrinker) < before;
}

static void drop_buttons(Shrinker *shrinker) {
    for (guint i = 0; i < hold_count(shrinker); i++) {
        for (unsigned button = 1; button <= BUTTON_R && i < hold_count(shrinker); button <<= 1) {
            Hold hold = hold_at(shrinker, i);
            if (hold.buttons & button && hold.buttons != button)
                try_change(shrinker, i, 1, (Hold){(uint16_t)(hold.buttons & ~button), hold.frames});
        }
    }
}

/* Not below two frames, which a person could still do. */
static void shorten_hold(Shrinker *shrinker, guint index) {
    for (uint32_t less = hold_at(shrinker, index).frames / 2; less && can_go_on(shrinker);) {
        Hold hold = hold_at(shrinker, index);
        if (hold.frames < less + 2 ||
            !try_change(shrinker, index, 1, (Hold){hold.buttons, hold.frames - less}))
            less /= 2;
    }
}

bool quarry_shrink(Quarry *quarry, Player *player, const Bookmark *start, uint64_t frames,
                   const gint *hurry, GError **error) {
    Shrinker shrinker = {quarry, player, start, (int64_t)frames, hurry, NULL};
    do {
        cut_tail(&shrinker);
        shorten_hold(&shrinker, hold_count(&shrinker) - 1);
        drop_buttons(&shrinker);
    } while (drop_holds(&shrinker));
    for (guint i = 0; i < hold_count(&shrinker); i++)
        shorten_hold(&shrinker, i);
    if (shrinker.error)
        g_propagate_error(error, shrinker.error);
    return !shrinker.error;
}
