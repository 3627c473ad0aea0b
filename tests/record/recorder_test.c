#include "harness/record/recorder.h"
#include "tests/support/files.h"

#include <criterion/criterion.h>

static Recorder recorder_in_use;

static Recorder *start(const char *rom, Timing timing) {
    g_autoptr(Program) program = program_load(rom, NULL, NULL);
    g_autoptr(Settings) settings = settings_new();
    Game *game = game_boot(program, settings, &(Combination){0}, NULL);
    recorder_in_use =
        (Recorder){.project = project_open(temp_folder(), NULL),
                   .game = game,
                   .history = history_new(),
                   .recording = recording_new("a.lua", false, timing, game, settings, NULL, NULL)};
    return &recorder_in_use;
}

static void stop(void) {
    recorder_clear(&recorder_in_use);
}

TestSuite(recorder, .fini = stop);

static void play(Recorder *recorder, uint16_t buttons, int frames) {
    while (frames--)
        cr_assert(recorder_play(recorder, (InputFrame){.pads = {{buttons}}}, NULL));
}

static void expect_body(const Recorder *recorder, const char *expected) {
    g_autofree char *lua = recording_lua(recorder->recording);
    cr_assert_str_eq(lua + strlen(recorder->recording->opening), expected, "%s", lua);
}

Test(recorder, rewinds_far_with_few_snapshots) {
    Recorder *recorder = start(BUILT("tests/roms/gb/api/toy.gb"), TIMING_FRAMES);
    play(recorder, 0, 10);
    play(recorder, BUTTON_RIGHT, 3000);
    cr_assert(recorder_check_screen(recorder, NULL));
    cr_assert_lt(recorder->history->len, 100);
    cr_assert(recorder_rewind(recorder, 2899, NULL));
    expect_body(recorder, "game:run(10)\ngame:hold(\"right\", 101)\n");
    uint8_t x;
    cr_assert(machine_read(recorder->game->machine, (Address){BANK_MAPPED, 0xC001}, &x, 1, NULL));
    cr_assert_eq(x, 48 + 101);
    cr_assert(recorder_rewind(recorder, 5000, NULL));
    cr_assert_eq(machine_frames(recorder->game->machine), 0);
}

Test(recorder, keeps_unread_buttons_that_the_game_noticed) {
    Recorder *recorder = start(BUILT("tests/roms/gb/record/sleeper.gb"), TIMING_READS);
    play(recorder, 0, 10);
    play(recorder, BUTTON_A, 2);
    play(recorder, 0, 3);
    bool dropped;
    cr_assert(recorder_drop_unread_frames(recorder, &dropped, NULL));
    cr_assert_not(dropped);
    expect_body(recorder, "game:run(10)\ngame:hold(\"a\", 2)\ngame:run(3)\n");
}
