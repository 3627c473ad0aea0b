#include "bench/games.h"

#include <math.h>

/* Below CARTCHECK_OUTSIDE. */
static const char *const usual_games[] = {
    "database/entries/2048gb/2048.gb",
    "database/entries/aevilia/aevilia.gbc",
    "database/entries/geometrix/geometrix.gbc",
    "database/entries/libbet/libbet.gb",
    "database/entries/postie/Postie-1.1.gbc",
    "database/entries/shock-lobster/shocklobster.gb",
    "database/entries/tobutobugirl/tobu.gb",
    "database/entries/ucity/ucity.gbc",
    "nes-games/babelblox.nes",
    "nes-games/croom.nes",
    "nes-games/fff.nes",
    "nes-games/lala.nes",
    "nes-games/novathesquirrel.nes",
    "nes-games/roboninjaclimb.nes",
    "nes-games/thwaite.nes",
    "homebrew-db/entries/cybercoaster/cybercoaster.nes",
};

static GStrv find_usual_games(GError **error) {
    const char *outside = g_getenv("CARTCHECK_OUTSIDE");
    if (!outside) {
        fail(error, "name some ROMs, or set CARTCHECK_OUTSIDE; see docs/performance.md");
        return NULL;
    }
    GStrv paths = g_new0(char *, G_N_ELEMENTS(usual_games) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(usual_games); i++)
        paths[i] = g_build_filename(outside, usual_games[i], NULL);
    return paths;
}

GStrv roms_to_measure(int count, char **arguments, const GOptionEntry *options, GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new("[ROM...]");
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &count, &arguments, error))
        return NULL;
    return count > 1 ? g_strdupv(arguments + 1) : find_usual_games(error);
}

void add_to_mean(Mean *mean, double value) {
    if (isnan(value))
        return;
    mean->log_sum += log(value);
    mean->count++;
}

double geometric_mean(Mean mean) {
    return mean.count ? exp(mean.log_sum / mean.count) : NAN;
}
