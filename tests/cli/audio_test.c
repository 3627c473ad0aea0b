#include "harness/sound/wav.h"
#include "tests/cli/scene.h"

static const char golden[] = "golden/a_test/note.dmg.wav";

static void listen_to(const char *variant, const char *check) {
    g_autofree char *text = g_strdup_printf(
        "it('x', function() local game = boot('%s%s.gb', { checks = false }) %s end)",
        BUILT("tests/roms/gb/api/tone"), variant, check);
    write_temp_file("a_test.lua", text);
}

#define HEAR "game:expect_audio('note', 40)"

static void make_golden(void) {
    g_unsetenv("GITHUB_ACTIONS");
    listen_to("", HEAR);
    expect_cartcheck(1, "there is no golden golden/a_test/note.dmg.wav", "test");
    expect_cartcheck(0, golden, "test", "--update");
}

TestSuite(audio, .init = make_golden);

Test(audio, outlives_a_rebuild_that_moves_every_sample) {
    listen_to("-moved", "game:expect_audio('note', function() game:run(15) game:run(25) end)");
    expect_cartcheck(0, "1 passed", "test");
    listen_to("-moved", "game:expect_audio('note', 40, { tolerance = 0 })");
    expect_cartcheck(1, "the sound does not match", "test");
}

static void listen_to_noise(const char *variant) {
    g_autofree char *text = g_strdup_printf(
        "it('x', function() boot('%s%s.nes', { checks = false }):expect_audio('hiss', 40) end)",
        BUILT("tests/roms/nes/hiss"), variant);
    write_temp_file("a_test.lua", text);
}

Test(audio, outlives_noise_that_stands_elsewhere_in_its_sequence) {
    listen_to_noise("");
    expect_cartcheck(0, "hiss.ntsc.wav", "test", "--update");
    listen_to_noise("-moved");
    expect_cartcheck(0, "1 passed", "test");
    listen_to_noise("-soft");
    expect_cartcheck(1, "the sound does not match", "test");
}

Test(audio, fails_on_whatever_can_be_heard) {
    const char *const variants[] = {"-sharp", "-soft", "-left", "-late"};
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        listen_to(variants[i], HEAR);
        expect_cartcheck(1, "note.dmg.wav: it differs from 0.", "test");
    }
    listen_to("", "game:expect_audio('note', 41)");
    expect_cartcheck(1, "it lasts 0.", "test");
    listen_to("", "game:expect_audio('note', function() end)");
    expect_cartcheck(1, "no frame was played", "test");
}

Test(audio, is_accepted_and_pruned_like_a_screen) {
    listen_to("-sharp", HEAR);
    expect_cartcheck(1, "see cartcheck-failures/a_test/note.dmg.actual.wav", "test");
    expect_cartcheck(0, golden, "test", "--accept", "cartcheck-failures");
    listen_to("-sharp", HEAR " game:expect_screen('note')");
    expect_cartcheck(0, "\nwrote golden/a_test/note.dmg.png\n1 passed", "test", "--update");
    listen_to("-sharp", "game:run(40) game:expect_screen('note')");
    expect_cartcheck(0, "deleted golden/a_test/note.dmg.wav\n1 passed", "test", "--prune");
}

Test(audio, from_shot_is_the_same_sound) {
    expect_cartcheck(0, "wrote a.wav", "shot", BUILT("tests/roms/gb/api/tone.gb"), "--frames", "40",
                     "--wav", "a.wav");
    g_autoptr(GBytes) shot = read_bytes("a.wav");
    g_autoptr(GBytes) heard = read_bytes(golden);
    g_autoptr(GBytes) shot_samples = wav_decode(shot, "a.wav", NULL);
    g_autoptr(GBytes) heard_samples = wav_decode(heard, golden, NULL);
    cr_assert(g_bytes_equal(shot_samples, heard_samples));
    cr_assert_arr_eq((const char *)g_bytes_get_data(shot, NULL) + 8,
                     "WAVEfmt \x10\0\0\0\1\0\2\0\x80\xBB\0\0\0\xEE\2\0\4\0\x10\0data", 32);
    for (gsize size = 0; size < 100; size++) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(shot, 0, size);
        cr_assert_null(wav_decode(part, "a.wav", NULL));
    }
    write_temp_file(golden, "RIFF");
    expect_cartcheck(2, "is not a whole WAV file", "test");
}
