#include "harness/result/exploration.h"

#include "harness/result/figures.h"

static void discovery_free(void *data) {
    Discovery *discovery = data;
    finding_free(discovery->finding);
    g_free(discovery->script);
    g_free(discovery->picture);
    g_free(discovery);
}

Exploration exploration_start(const char *rom) {
    return (Exploration){.rom = rom, .discoveries = g_ptr_array_new_with_free_func(discovery_free)};
}

void exploration_clear(Exploration *exploration) {
    g_ptr_array_unref(exploration->discoveries);
    g_free(exploration->replay_options);
}

unsigned exploration_count(const Exploration *exploration, Severity severity) {
    unsigned count = 0;
    for (guint i = 0; i < exploration->discoveries->len; i++) {
        const Finding *finding = ((Discovery *)exploration->discoveries->pdata[i])->finding;
        count += finding && finding->severity == severity;
    }
    return count;
}

const char *peak_name(PeakKind kind) {
    static const Figure figures[] = {FIGURE_LOAD, FIGURE_VBLANK, FIGURE_SPRITES_PER_LINE};
    return figure_names[figures[kind]];
}

char *peak_describe(PeakKind kind, uint32_t value) {
    if (kind == PEAK_LOAD)
        return g_strdup_printf("%s CPU load",
                               figure_text(FIGURE_LOAD, value * 100.0 / FULL_LOAD).text);
    if (kind == PEAK_VBLANK)
        return g_strdup_printf("%s of VBlank", text_count(value, "cycle").text);
    return g_strdup_printf("%s on a line", text_count(value, "sprite").text);
}
