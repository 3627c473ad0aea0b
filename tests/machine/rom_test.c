#include "tests/machine/rig.h"

static void assert_refused(const char *path, const char *words) {
    GError *error = NULL;
    cr_assert_null(rom_load(path, &error));
    assert_contains(error->message, path);
    assert_error(&error, ERROR_FAILED, words);
}

Test(rom, names_what_is_wrong_with_a_file) {
    assert_refused(temp_path("missing.gb"), "No such file");
    assert_refused(temp_folder(), "directory");
    assert_refused("/dev/zero", "limit");
    assert_refused(write_temp_file("empty.gb", ""), "empty");
    assert_refused(write_temp_file("a.gbc", "version https://git-lfs.example/v1\n"), "Git LFS");
    assert_refused(write_temp_file("a.gb", "\x1F\x8B\x08\xFF"), "unpack");
    assert_refused(write_temp_file("source.gb", "INCLUDE \"hardware.inc\"\n"), "text");
    assert_refused(write_temp_file("a.bin", "\xFF\xFE\xFD"), "not a Game Boy or NES ROM");
    assert_refused(write_temp_file("a.NES", "\xFF\xFE\xFD"), "iNES header");
    assert_refused(write_temp_bytes("short.nes", load(NES_GAME)->bytes, 20000), "cut short");
    assert_refused(write_temp_bytes("short.gb", load(GB_GAME)->bytes, 0x120), "header");
}

Test(rom, goes_by_contents_before_the_name) {
    const Rom *nes = load(NES_GAME);
    const Rom *game_boy = load(GB_GAME);
    cr_assert_eq(load(write_temp_bytes("é a.gb", nes->bytes, nes->size))->cartridge.family,
                 FAMILY_NES);
    cr_assert_eq(load(write_temp_bytes("a.nes", game_boy->bytes, game_boy->size))->cartridge.family,
                 FAMILY_GAME_BOY);
    memset(game_boy->bytes + 0x104, 0, 48);
    cr_assert_eq(
        load(write_temp_bytes("NO_LOGO.GBC", game_boy->bytes, game_boy->size))->cartridge.family,
        FAMILY_GAME_BOY);
}

Test(rom, fits_the_models_that_it_is_made_for) {
    cr_assert(rom_fits(load(GB_GAME), MODEL_DMG));
    cr_assert(rom_fits(load_changed(GB_GAME, 0x143, 0x00), MODEL_AGB));
    cr_assert_not(rom_fits(load_changed(GB_GAME, 0x143, 0xC0), MODEL_DMG));
    cr_assert_not(rom_fits(load(GB_GAME), MODEL_NTSC));
    cr_assert(rom_fits(load(NES_GAME), MODEL_DENDY));
    assert_fails(machine_open(load(NES_GAME), &(MachineOptions){.model = MODEL_CGB}, &error),
                 ERROR_FAILED, "an NES ROM");
}
