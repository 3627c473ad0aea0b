/* Real games, under lint's buttons, look the same on the built-in cores as on SameBoy and Mesen. */
#include "harness/input/pattern.h"
#include "tests/machine/rig.h"
#include "tests/support/needs.h"

enum { PLAYED_FRAMES = 3000, LEAST_PERCENT = 99 };

static void compare(const char *core, const char *game) {
    const Rom *rom = load(need_outside(game));
    need_core(core);
    MachineOptions options = {.core = core, .model = rom->cartridge.model, .ram.seed = 1};
    g_autoptr(Machine) machine = power_on(rom, options);
    g_autoptr(GHashTable) pictures = g_hash_table_new(NULL, NULL);
    for (uint32_t frame = 0; frame < PLAYED_FRAMES; frame++) {
        assert_done(machine_run_frame(machine, pattern_pads(frame), true, &error));
        if (frame % 50 == 0)
            g_hash_table_add(
                pictures, GUINT_TO_POINTER(look(machine))); /* NOLINT(performance-no-int-to-ptr) */
    }
    const TwinReport *report = machine_twin_report(machine);
    cr_log_info("%s: %u of %u frames as on %s", game, report->agreed, report->frames, report->core);
    cr_assert_geq(report->agreed, PLAYED_FRAMES * LEAST_PERCENT / 100,
                  "%u frames agreed; the first difference is in frame %d", report->agreed,
                  (int)report->first_difference);
    cr_assert_eq(report->diverged_at, NO_FRAME);
    cr_assert_geq(g_hash_table_size(pictures), 5, "the game hardly moved");
}

#define GAME_BOY(name, file)                                                                       \
    Test(twins, name) {                                                                            \
        compare("sameboy", "database/entries/" file);                                              \
    }
#define NES(name, path)                                                                            \
    Test(twins, name) {                                                                            \
        compare("mesen", path);                                                                    \
    }

GAME_BOY(game_2048, "2048gb/2048.gb")
GAME_BOY(aevilia, "aevilia/aevilia.gbc")
GAME_BOY(geometrix, "geometrix/geometrix.gbc")
GAME_BOY(libbet, "libbet/libbet.gb")
GAME_BOY(postie, "postie/Postie-1.1.gbc")
GAME_BOY(shock_lobster, "shock-lobster/shocklobster.gb")
GAME_BOY(tobu_tobu_girl, "tobutobugirl/tobu.gb")
GAME_BOY(ucity, "ucity/ucity.gbc")

NES(concentration_room, "nes-games/croom.nes")
NES(thwaite, "nes-games/thwaite.nes")
NES(nova_the_squirrel, "nes-games/novathesquirrel.nes")
NES(fff, "nes-games/fff.nes")
NES(robo_ninja_climb, "nes-games/roboninjaclimb.nes")
NES(lala, "nes-games/lala.nes")
NES(babelblox, "nes-games/babelblox.nes")
NES(cybercoaster, "homebrew-db/entries/cybercoaster/cybercoaster.nes")
