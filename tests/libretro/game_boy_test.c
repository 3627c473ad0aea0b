#include "tests/libretro/frontend.h"
#include "tests/support/run.h"

#define CORE BUILT("cores/cartcheck_gb_libretro.so")
#define ROM BUILT("tests/roms/gb/libretro.gb")

enum { FRAME_COUNT = 0xC000, BUTTONS = 0xC001, UNTOUCHED = 0xC100, BOOT_COUNT = 0xA000 };

static void open_game_boy(void) {
    open_core(CORE);
}

static void load_with(const char *key, const char *value) {
    frontend.option_key = key;
    frontend.option_value = value;
    load_rom(ROM);
    run_frames(5);
}

TestSuite(libretro_gb, .init = open_game_boy, .fini = close_core);

Test(libretro_gb, exports_the_whole_interface_and_nothing_else) {
    g_auto(Run) run = run_program((const char *[]){"nm", "-Dj", "--defined-only", CORE, NULL});
    g_auto(GStrv) names = g_strsplit(g_strstrip(run.out), "\n", 0);
    for (char **name = names; *name; name++)
        cr_assert(g_str_has_prefix(*name, "retro_"), "%s", *name);
    cr_assert_eq(g_strv_length(names), 25);
    cr_assert_eq(RETRO(api_version)(), RETRO_API_VERSION);
}

Test(libretro_gb, describes_itself) {
    struct retro_system_info info;
    RETRO(get_system_info)(&info);
    cr_assert_str_eq(info.valid_extensions, "gb|gbc");
    cr_assert_not(info.need_fullpath);
    assert_contains(frontend.options->str, "cartcheck_gb_model=");
    assert_contains(frontend.options->str, "; junk|zero|ones\n");
    cr_assert_eq(frontend.ports[0].types[0].id, RETRO_DEVICE_JOYPAD);
    cr_assert_null(frontend.ports[1].types);

    load_rom(ROM);
    cr_assert_str_eq(frontend.buttons->str, "0.0=B\n0.2=Select\n0.3=Start\n0.4=Up\n0.5=Down\n"
                                            "0.6=Left\n0.7=Right\n0.8=A\n");
    cr_assert_eq(RETRO(get_region)(), RETRO_REGION_NTSC);
}

Test(libretro_gb, gives_pictures_and_sound_as_it_promised) {
    load_with(NULL, NULL);
    struct retro_system_av_info info;
    RETRO(get_system_av_info)(&info);
    frontend.sample_count = frontend.loudest_sample = 0;
    run_frames(60);
    cr_assert(frontend.width == 160 && info.geometry.base_width == 160);
    cr_assert(frontend.height == 144 && info.geometry.base_height == 144);
    cr_assert_float_eq(frontend.sample_count, 60 * info.timing.sample_rate / info.timing.fps, 2);
    cr_assert_gt(frontend.loudest_sample, 1000);
}

Test(libretro_gb, makes_no_sound_for_a_frontend_that_never_wants_any) {
    frontend.wanted = 1 | 8;
    load_with(NULL, NULL);
    cr_assert_eq(frontend.sample_count, 0);
    cr_assert_eq(frontend.first_pixel, 0xFFFFFF);
}

Test(libretro_gb, reads_the_pad_either_way_until_it_is_unplugged) {
    for (int masks = 0; masks <= 1; masks++) {
        RETRO(deinit)();
        frontend.gives_masks = masks;
        RETRO(init)();
        frontend.held[0] = BUTTON_A | BUTTON_START;
        load_with("cartcheck_gb_model", "dmg");
        cr_assert_eq(*mapped(BUTTONS), 0x09);
        cr_assert_eq(frontend.first_pixel, 0x000000);

        RETRO(set_controller_port_device)(0, RETRO_DEVICE_NONE);
        RETRO(set_controller_port_device)(99, RETRO_DEVICE_JOYPAD);
        run_frames(2);
        cr_assert_eq(*mapped(BUTTONS), 0);
        cr_assert_eq(frontend.first_pixel, 0xFFFFFF);
    }
}

Test(libretro_gb, takes_its_model_from_the_header_unless_told) {
    load_with("cartcheck_gb_model", "dmg");
    cr_assert_eq(RETRO(get_memory_size)(RETRO_MEMORY_SYSTEM_RAM), 0x2000);
    cr_assert_null(mapped(0x10000));
    load_with("cartcheck_gb_model", "pal");
    cr_assert_eq(RETRO(get_memory_size)(RETRO_MEMORY_SYSTEM_RAM), 0x8000);
}

Test(libretro_gb, fills_ram_as_told) {
    uint32_t word;
    load_with("cartcheck_gb_ram", "zero");
    memcpy(&word, mapped(UNTOUCHED), sizeof word);
    cr_assert_eq(word, 0);
    load_with("cartcheck_gb_ram", "ones");
    memcpy(&word, mapped(UNTOUCHED), sizeof word);
    cr_assert_eq(word, UINT32_MAX);
    load_with(NULL, NULL);
    memcpy(&word, mapped(UNTOUCHED), sizeof word);
    cr_assert(word != 0 && word != UINT32_MAX);
}

Test(libretro_gb, maps_its_memory) {
    load_with(NULL, NULL);
    uint8_t *work_ram = RETRO(get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
    cr_assert_eq(mapped(0xDFFF), work_ram + 0x1FFF);
    cr_assert_eq(mapped(0x15FFF), work_ram + 0x7FFF);
    cr_assert_eq(mapped(0xA001), (uint8_t *)RETRO(get_memory_data)(RETRO_MEMORY_SAVE_RAM) + 1);
    cr_assert_eq(*mapped(0xFF80), 0x5A);
    cr_assert_null(mapped(0xFF40));

    *mapped(FRAME_COUNT) = 100;
    run_frames(3);
    cr_assert_eq(*mapped(FRAME_COUNT), 103);
}

Test(libretro_gb, keeps_save_ram_and_the_clock_through_a_reset) {
    load_rom(ROM);
    cr_assert_eq(RETRO(get_memory_size)(RETRO_MEMORY_SAVE_RAM), 0x2000);
    uint8_t *save = RETRO(get_memory_data)(RETRO_MEMORY_SAVE_RAM);
    save[0] = 40;
    run_frames(20);
    RETRO(reset)();
    run_frames(5);
    cr_assert_eq(save[0], 42);
    cr_assert_leq(*mapped(FRAME_COUNT), 5);
    run_frames(120);
    cr_assert_eq(*(uint8_t *)RETRO(get_memory_data)(RETRO_MEMORY_RTC), 2, "seconds");

    load_rom(BUILT("tests/roms/gb/smoke.gb"));
    cr_assert_eq(RETRO(get_memory_size)(RETRO_MEMORY_SAVE_RAM), 0);
    cr_assert_null(RETRO(get_memory_data)(RETRO_MEMORY_SAVE_RAM));
}

Test(libretro_gb, goes_on_from_a_state_with_the_same_memory_and_sound) {
    load_with(NULL, NULL);
    size_t size = RETRO(serialize_size)();
    g_autofree uint8_t *buffer = g_malloc(size + 1);
    uint8_t *state = buffer + 1; /* libretro promises no alignment */
    cr_assert(RETRO(serialize)(state, size));
    frontend.sound_hash = 0;
    run_frames(7);
    uint32_t sound = frontend.sound_hash;
    uint8_t frames = *mapped(FRAME_COUNT);

    load_rom(ROM);
    cr_assert(RETRO(unserialize)(state, size));
    frontend.sound_hash = 0;
    run_frames(7);
    cr_assert_eq(frontend.sound_hash, sound);
    cr_assert_eq(*mapped(FRAME_COUNT), frames);
}

Test(libretro_gb, refuses_a_state_of_the_wrong_size_rom_or_model_or_a_damaged_one) {
    load_with(NULL, NULL);
    size_t size = RETRO(serialize_size)();
    g_autofree uint8_t *state = g_malloc0(size + 1);
    cr_assert_not(RETRO(serialize)(state, size - 1));
    cr_assert(RETRO(serialize)(state, size));
    *mapped(FRAME_COUNT) = 77;
    cr_assert_not(RETRO(unserialize)(state, size - 1));
    cr_assert_not(RETRO(unserialize)(state, size + 1));
    state[size / 2] ^= 0x80;
    cr_assert_not(RETRO(unserialize)(state, size));
    state[size / 2] ^= 0x80;
    cr_assert_eq(*mapped(FRAME_COUNT), 77);

    size_t rom_size = 0;
    g_autofree uint8_t *rom = g_bytes_unref_to_data(read_bytes(ROM), &rom_size);
    rom[rom_size - 1] ^= 1;
    cr_assert(load_bytes(rom, rom_size));
    cr_assert_eq(RETRO(serialize_size)(), size);
    cr_assert_not(RETRO(unserialize)(state, size));

    load_with("cartcheck_gb_model", "agb");
    cr_assert_eq(RETRO(serialize_size)(), size);
    cr_assert_not(RETRO(unserialize)(state, size));
}

Test(libretro_gb, says_why_it_refuses_a_game) {
    cr_assert_not(RETRO(load_game)(NULL));
    cr_assert_not(load_bytes("text", 4));
    assert_contains(frontend.log->str, "no ROM\ncannot load the game: ");
    cr_assert_eq(RETRO(serialize_size)(), 0);
    cr_assert_null(RETRO(get_memory_data)(RETRO_MEMORY_SYSTEM_RAM));
}
