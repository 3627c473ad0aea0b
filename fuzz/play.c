#include "fuzz/fuzzing.h"
#include "harness/report/json.h"
#include "harness/script/game.h"

enum { FRAMES = 3 };
enum { PROFILES = 4, LISTENS = 8, DRAWS = 16, REWINDS = 32, RESTARTS = 64, ZEROED = 128 };

static void inspect(Game *game) {
    Core *core = game->core;
    Sprite sprites[MAX_SPRITES];
    core->type->sprites(core, sprites);
    core->type->tile_at(core, 0, 0);
    static Video video;
    core->type->video(core, &video);
    g_assert_true(game_picture(game, NULL));
}

static void play(Game *game, uint8_t choices) {
    for (int frame = 0; frame < FRAMES; frame++) {
        Pads pads = {{frame % 2 ? BUTTON_A | BUTTON_LEFT : 0}};
        g_assert_true(game_step(game, pads, choices & DRAWS, NULL));
    }
}

static void go_back_and_play(Game *game, uint8_t choices) {
    Snapshot snapshot;
    g_assert_true(game_snapshot(game, &snapshot, NULL));
    if (choices & RESTARTS) {
        g_assert_true(choices & DRAWS ? game_reset(game, NULL) : game_power_cycle(game, NULL));
        play(game, choices);
    }
    if (choices & REWINDS) {
        g_assert_true(game_restore(game, &snapshot, NULL));
        play(game, choices);
    }
    snapshot_clear(&snapshot);
}

static void report(Game *game) {
    Observations *seen = game_observations(game, "twin");
    g_free(json_report_lint(&(LintResult){.rom = game->program->rom->path, .observations = seen}));
    observations_free(seen);
}

void play_rom(const char *path, uint8_t choices) {
    g_autoptr(Program) program = program_load(path, NULL, NULL);
    if (!program)
        return;
    Model first = program->rom->cartridge.family == FAMILY_NES ? MODEL_NTSC : MODEL_DMG;
    g_autoptr(Settings) settings = settings_new();
    settings_set(settings, "model", console_for(first + choices % 4 % 3)->name, NULL, NULL);
    settings_set(settings, "ram", choices & ZEROED ? "zero" : "1", NULL, NULL);
    g_autoptr(GArray) sound = g_array_new(FALSE, FALSE, sizeof(StereoSample));
    g_autoptr(Game) game = game_boot(program, settings, &(Combination){0}, NULL);
    if (!game)
        return;
    if (choices & PROFILES) {
        instruments_start_profiler(&game->instruments, (ProfilerOptions){0});
        instruments_start_coverage(&game->instruments);
        game_listen(game);
    }
    if (choices & LISTENS)
        machine_collect_sound(game->machine, sound);
    play(game, choices);
    go_back_and_play(game, choices);
    inspect(game);
    report(game);
}
