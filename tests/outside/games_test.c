/* Real games play under lint. They may well break a rule, but must not crash or stand still. */
#include "tests/support/needs.h"
#include "tests/support/run.h"

static void assert_plays(const char *name) {
    g_auto(Run) run = run_cartcheck("lint", need_outside(name));
    cr_assert(run.status == 0 || run.status == 1, "%s: %s", name, run.err);
    assert_contains(run.out, "1,800 frames");
    cr_assert_null(strstr(run.out, "[crash]"), "%s", run.out);
    cr_assert_null(strstr(run.out, "the picture never changed"), "%s", run.out);
}

#define GAME(id, path)                                                                             \
    Test(outside_games, id) {                                                                      \
        assert_plays(path);                                                                        \
    }

GAME(gb_2048, "database/entries/2048gb/2048.gb")
GAME(gb_aevilia, "database/entries/aevilia/aevilia.gbc")
GAME(gb_geometrix, "database/entries/geometrix/geometrix.gbc")
GAME(gb_libbet, "database/entries/libbet/libbet.gb")
GAME(gb_postie, "database/entries/postie/Postie-1.1.gbc")
GAME(gb_shock_lobster, "database/entries/shock-lobster/shocklobster.gb")
GAME(gb_tobu_tobu_girl, "database/entries/tobutobugirl/tobu.gb")
GAME(gb_ucity, "database/entries/ucity/ucity.gbc")

GAME(nes_babel_blox, "nes-games/babelblox.nes")
GAME(nes_concentration_room, "nes-games/croom.nes")
GAME(nes_cybercoaster, "homebrew-db/entries/cybercoaster/cybercoaster.nes")
GAME(nes_fff, "nes-games/fff.nes")
GAME(nes_lala, "nes-games/lala.nes")
GAME(nes_nova_the_squirrel, "nes-games/novathesquirrel.nes")
GAME(nes_robo_ninja_climb, "nes-games/roboninjaclimb.nes")
GAME(nes_thwaite, "nes-games/thwaite.nes")
