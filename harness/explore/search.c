#include "harness/explore/search.h"

#include "harness/explore/improvise.h"
#include "harness/result/observations.h"

#include <math.h>

enum {
    TRIALS_PER_ROUND = 32,
    SHORTEST_TRIAL = 40,
    LONGEST_TRIAL = 280,
    /* A game that has gone astray offends from ever new places. */
    MAX_FINDINGS_PER_RULE = 8,
    MARATHON_FRAMES = 2000,
    BUTTONS = 8,
    MILESTONES_PER_ROUND = 6,
};

typedef struct {
    Spot *spot;
    Route *route;
    bool must_end_in_spot;
    Marathon *marathon; /* or NULL */
    /* Filled in by a player. */
    Sightings sightings;
    GPtrArray *findings;
} Trial;

static void trial_clear(Trial *trial) {
    g_clear_pointer(&trial->route, g_array_unref);
    g_clear_pointer(&trial->findings, g_ptr_array_unref);
    sightings_clear(&trial->sightings);
}

/* Threads */

typedef struct {
    GAsyncQueue *idle_players;
    bool (*work)(Player *player, size_t index, void *data, GError **error);
    void *data;
    GError **errors; /* one for each index */
} Shift;

static void do_task(void *error_slot, void *data) {
    const Shift *shift = data;
    Player *player = g_async_queue_pop(shift->idle_players);
    shift->work(player, (size_t)((GError **)error_slot - shift->errors), shift->data, error_slot);
    g_async_queue_push(shift->idle_players, player);
}

bool search_share_out(Search *search, size_t count,
                      bool (*work)(Player *player, size_t index, void *data, GError **error),
                      void *data, GError **error) {
    g_autoptr(GAsyncQueue) idle_players = g_async_queue_new();
    g_autofree GError **errors = g_new0(GError *, count);
    for (guint i = 0; i < search->players->len; i++)
        g_async_queue_push(idle_players, search->players->pdata[i]);
    Shift shift = {idle_players, work, data, errors};
    GThreadPool *pool = g_thread_pool_new(do_task, &shift, (int)search->players->len, TRUE, error);
    if (!pool)
        return false;
    for (size_t i = 0; i < count; i++)
        g_thread_pool_push(pool, &errors[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);

    bool done = true;
    for (size_t i = 0; i < count; i++) {
        if (errors[i])
            g_propagate_error(done ? error : NULL, errors[i]);
        done &= !errors[i];
    }
    return done;
}

typedef struct {
    Spot *spot;
    Bookmark *bookmark;
    uint32_t frames;
} Errand;

static bool fetch_bookmark(Player *player, size_t index, void *errands, GError **error) {
    Errand *errand = (Errand *)errands + index;
    const Spot *nearest = spot_nearest_bookmark(errand->spot);
    g_autoptr(Route) way = spot_route(errand->spot, nearest);
    errand->frames = route_frames(way);
    return player_go_to(player, nearest->bookmark, error) &&
           player_play(player, way, NULL, error) &&
           (errand->bookmark = bookmark_take(player_game(player), nearest->bookmark, error));
}

/* Most spots are never chosen, so one gets its bookmark only now, by replay. */
static bool fetch_bookmarks(Search *search, const Trial *trials, size_t count, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree Errand *errands = g_new0(Errand, count);
    size_t errand_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!trials[i].spot->bookmark && g_hash_table_add(seen, trials[i].spot))
            errands[errand_count++].spot = trials[i].spot;
    bool fetched = search_share_out(search, errand_count, fetch_bookmark, errands, error);
    for (size_t i = 0; i < errand_count; i++) {
        search->frames += errands[i].frames;
        if (errands[i].bookmark)
            atlas_keep_bookmark(&search->atlas, errands[i].spot, errands[i].bookmark);
    }
    return fetched;
}

static bool play_trial(Player *player, size_t index, void *trials, GError **error) {
    Trial *trial = (Trial *)trials + index;
    const Bookmark *start = trial->spot->bookmark;
    trial->sightings = sightings_start();
    if (!player_go_to(player, start, error) ||
        !player_scout(player, trial->route, trial->must_end_in_spot ? start : NULL,
                      &trial->sightings, error))
        return false;
    trial->findings = game_findings(player_game(player));
    return true;
}

/* Judging */

static Route *route_through(const Spot *spot, const Route *onwards) {
    Route *route = spot_route(spot, NULL);
    route_extend(route, onwards);
    return route;
}

/* The quarry of the same cause; or a new one, unless there are enough of that rule. */
static Quarry *quarry_for(Search *search, const Finding *finding) {
    unsigned of_its_kind = 0;
    for (guint i = 0; i < search->findings->len; i++) {
        Quarry *known = search->findings->pdata[i];
        if (finding_has_same_cause(known->finding, finding))
            return known;
        of_its_kind += known->finding->severity == finding->severity &&
                       g_str_equal(known->finding->rule, finding->rule);
    }
    if (of_its_kind >= MAX_FINDINGS_PER_RULE)
        return NULL;
    Quarry *quarry = g_new0(Quarry, 1);
    g_ptr_array_add(search->findings, quarry);
    return quarry;
}

static void note_findings(Search *search, const GPtrArray *findings, const Spot *spot,
                          const Route *onwards) {
    g_autoptr(Route) route = findings->len ? route_through(spot, onwards) : NULL;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        Quarry *quarry = quarry_for(search, finding);
        if (!quarry || (quarry->finding && (finding->severity == quarry->finding->severity
                                                ? route->len >= quarry->route->len
                                                : finding->severity < quarry->finding->severity)))
            continue;
        finding_free(quarry->finding);
        g_clear_pointer(&quarry->route, g_array_unref);
        *quarry = (Quarry){.finding = finding_copy(finding), .route = g_array_copy(route)};
    }
}

/* Returns whether one is a clear step up. */
static bool note_peaks(Search *search, const Leg *leg, const Spot *spot, const Route *onwards) {
    /* A frame that lags is at 100% however much it does, so the climb goes on below that. */
    bool climbs = leg->load_short_of_lag > search->load_short_of_lag + FULL_LOAD / 200;
    if (climbs)
        search->load_short_of_lag = leg->load_short_of_lag;
    for (PeakKind kind = 0; kind < PEAK_KINDS; kind++) {
        uint32_t value = leg->peaks.of[kind].value;
        Quarry **best = &search->peaks[kind];
        if (value <= (*best ? (*best)->value : 0))
            continue;
        climbs |= kind != PEAK_LOAD;
        g_clear_pointer(best, quarry_free);
        *best = g_new(Quarry, 1);
        **best = (Quarry){.peak = kind, .value = value, .route = route_through(spot, onwards)};
    }
    return climbs;
}

typedef struct {
    News news;
    double milestone; /* or 0 */
    int variable;     /* that makes it a milestone too; or NO_VARIABLE */
} Worth;

static Worth judge_leg(Search *search, const Sightings *sightings, guint index, const Spot *spot,
                       const Route *onwards) {
    const Leg *leg = &g_array_index(sightings->legs, Leg, index);
    Leg before = index ? leg[-1] : (Leg){0};
    uint32_t new_code = 0;
    for (guint i = before.stretches_end; i < leg->stretches_end; i++)
        new_code += reach_add(&search->reach, g_array_index(sightings->stretches, CodeSpan, i));
    guint value_count = leg->values_end - before.values_end;
    News news = novelty_add(
        search->novelty, spot->district->number, index && leg->hold.buttons != before.hold.buttons,
        value_count ? &g_array_index(sightings->values, NewValue, before.values_end) : NULL,
        value_count);

    Worth worth = {.variable = NO_VARIABLE};
    if (leg->crashed)
        return worth;
    if (new_code)
        worth.milestone += 4 + sqrt(MIN(new_code, 1024));
    if (note_peaks(search, leg, spot, onwards))
        worth.milestone += 4;
    if (news.variable != NO_VARIABLE && novelty_significance(search->novelty, news.variable) > 0)
        worth.variable = news.variable;
    worth.news = news;
    return worth;
}

/* One gives up when it has found no code for the longer half of its life. */
static void pace(Marathon *marathon, Spot *end, uint32_t frames, bool found_code) {
    marathon->spot = end;
    marathon->frames += frames;
    marathon->barren_frames = found_code ? 0 : marathon->barren_frames + frames;
    if (!end || marathon->barren_frames > marathon->frames / 2 + MARATHON_FRAMES)
        *marathon = (Marathon){0};
}

static void judge(Search *search, Trial *trial) {
    Spot *spot = trial->spot;
    District *district = spot->district;
    uint32_t known_code = search->reach.count;
    bool crashed = false;
    g_autoptr(Route) onwards = route_new();
    guint known_spots = district->spots->len;
    for (guint i = 0; i < trial->sightings.legs->len; i++) {
        Leg *leg = &g_array_index(trial->sightings.legs, Leg, i);
        search->frames += leg->hold.frames;
        crashed |= leg->crashed;
        route_add(onwards, leg->hold);
        Worth worth = judge_leg(search, &trial->sightings, i, spot, onwards);
        if (worth.milestone > 0 || worth.variable != NO_VARIABLE)
            spot =
                atlas_add_milestone(&search->atlas, spot, onwards, worth.milestone, worth.variable);
        else if (worth.news.is_new_to_district || worth.news.variable != NO_VARIABLE ||
                 leg->bookmark)
            spot = atlas_add_spot(&search->atlas, spot, onwards, worth.news.sight);
        else
            continue;
        onwards = route_new();
        if (leg->bookmark)
            atlas_keep_bookmark(&search->atlas, spot, g_steal_pointer(&leg->bookmark));
    }
    note_findings(search, trial->findings, spot, onwards);
    district->staleness += (district->spots->len > known_spots ? 0.3 : 1) *
                           MIN(route_frames(trial->route), LONGEST_TRIAL) / LONGEST_TRIAL;
    if (trial->must_end_in_spot && onwards->len)
        spot = atlas_add_spot(&search->atlas, spot, g_steal_pointer(&onwards), 0);
    trial->spot = spot;
    if (trial->marathon)
        pace(trial->marathon, crashed ? NULL : spot, route_frames(trial->route),
             search->reach.count > known_code);
}

static bool hold_trials(Search *search, Trial *trials, size_t count, GError **error) {
    atlas_drop_old_bookmarks(&search->atlas);
    bool played = fetch_bookmarks(search, trials, count, error) &&
                  search_share_out(search, count, play_trial, trials, error);
    for (size_t i = 0; i < count; i++) {
        if (played)
            judge(search, &trials[i]);
        trial_clear(&trials[i]);
    }
    return played;
}

/* Menus and codes want one right button, which chance is slow to find and a list is not. */
static size_t plan_taps(Search *search, Trial *trials) {
    static const uint16_t buttons[BUTTONS] = {BUTTON_A,  BUTTON_B,    BUTTON_START, BUTTON_SELECT,
                                              BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT,  BUTTON_RIGHT};
    size_t count = 0;
    for (Spot *spot; count < MILESTONES_PER_ROUND * BUTTONS &&
                     (spot = atlas_take_untried(&search->atlas, search->novelty));)
        for (int i = 0; i < BUTTONS; i++)
            trials[count++] = (Trial){.spot = spot, .route = improvise_tap(buttons[i])};
    return count;
}

static Route *improvise_from(Search *search, const Spot *spot, uint32_t frames,
                             uint64_t *frames_left) {
    const Route *arrival = spot->route;
    uint16_t held = arrival->len ? route_at(arrival, arrival->len - 1).buttons : 0;
    frames = (uint32_t)MIN(frames, *frames_left);
    *frames_left -= frames;
    return improvise(search->random, player_game(search->players->pdata[0])->controllers, held,
                     frames);
}

/* The longest come first, so that the threads finish together. */
bool search_round(Search *search, uint64_t most_frames, GError **error) {
    Spot *spots[TRIALS_PER_ROUND];
    Trial trials[TRIALS_PER_ROUND + MILESTONES_PER_ROUND * BUTTONS];
    atlas_choose(&search->atlas, search->novelty, search->random, spots, TRIALS_PER_ROUND);
    size_t count = 0;
    for (; count < TRIALS_PER_ROUND && most_frames; count++) {
        Marathon *marathon = count < MARATHONS ? &search->marathons[count] : NULL;
        Spot *spot = marathon && marathon->spot ? marathon->spot : spots[count];
        int frames = marathon ? MARATHON_FRAMES
                              : g_rand_int_range(search->random, SHORTEST_TRIAL, LONGEST_TRIAL);
        trials[count] =
            (Trial){.spot = spot,
                    .route = improvise_from(search, spot, (uint32_t)frames, &most_frames),
                    .must_end_in_spot = marathon,
                    .marathon = marathon};
    }
    count += plan_taps(search, trials + count);
    return hold_trials(search, trials, count, error);
}

bool search_retrace(Search *search, Spot **spots, Route *const *routes, size_t count,
                    GError **error) {
    g_autofree Trial *trials = g_new(Trial, count);
    for (size_t i = 0; i < count; i++)
        trials[i] =
            (Trial){.spot = spots[i], .route = g_array_ref(routes[i]), .must_end_in_spot = true};
    bool played = hold_trials(search, trials, count, error);
    for (size_t i = 0; i < count; i++)
        spots[i] = trials[i].spot;
    return played;
}

Search *search_new(const Outset *outset, uint32_t seed, unsigned threads, GError **error) {
    g_autoptr(Search) search = g_new0(Search, 1);
    search->players = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    search->findings = g_ptr_array_new_with_free_func((GDestroyNotify)quarry_free);
    search->random = g_rand_new_with_seed(seed);
    search->reach = reach_start(outset->program->rom);
    threads = MIN(threads ? threads : g_get_num_processors(), TRIALS_PER_ROUND);
    while (search->players->len < threads) {
        Player *player = player_new(outset, &search->reach, error);
        if (!player)
            return NULL;
        g_ptr_array_add(search->players, player);
    }
    Player *first = search->players->pdata[0];
    Bookmark *start = bookmark_take(player_game(first), NULL, error);
    if (!start)
        return NULL;
    search->atlas = atlas_start(start);
    search->novelty = novelty_new(player_variable_count(first));

    /* What the header and the start have already shown needs one frame, as a script must play. */
    g_autoptr(GPtrArray) findings = game_findings(player_game(first));
    g_autoptr(Route) one_frame = route_new();
    route_add(one_frame, (Hold){0, 1});
    note_findings(search, findings, search->atlas.spots->pdata[0], one_frame);
    return g_steal_pointer(&search);
}

void search_free(Search *search) {
    atlas_clear(&search->atlas);
    g_ptr_array_unref(search->players);
    g_ptr_array_unref(search->findings);
    for (PeakKind kind = 0; kind < PEAK_KINDS; kind++)
        g_clear_pointer(&search->peaks[kind], quarry_free);
    g_clear_pointer(&search->novelty, novelty_free);
    reach_clear(&search->reach);
    g_rand_free(search->random);
    g_free(search);
}
