/* The well-known NES cores, against the built-in one. Each test runs on Nestopia, and on Mesen if
 * it is installed. */
#include "tests/machine/rig.h"

#define ON_BOTH(name)                                                                              \
    Test(nestopia, name) {                                                                         \
        name("nestopia");                                                                          \
    }                                                                                              \
    Test(mesen, name) {                                                                            \
        name("mesen");                                                                             \
    }

enum { SAVE_RAM_SIZE = 0x2000, FLASH_BYTE = 0x7000, MAPPER_BYTE = 6 };

static Machine *open_with(const char *path, MachineOptions options) {
    need_core(options.core);
    options.model = MAX(options.model, MODEL_NTSC);
    return power_on(load(path), options);
}

/* Nestopia draws nothing in the frame that follows a start. */
static void assert_agreed_but_for_starts(const Machine *machine, uint32_t starts) {
    const TwinReport *report = machine_twin_report(machine);
    uint32_t undrawn = g_str_has_prefix(report->core, "Nestopia") ? starts : 0;
    cr_assert_geq(report->agreed + undrawn, report->frames, "%s: %u of %u agreed",
                  machine_console(machine)->name, report->agreed, report->frames);
}

static void shows_the_same_junk_colours_and_frames_in_each_region(const char *core) {
    /* Nestopia's Dendy starts a frame ahead. */
    Model last = strcmp(core, "nestopia") == 0 ? MODEL_PAL : MODEL_DENDY;
    for (Model model = MODEL_NTSC; model <= last; model++) {
        g_autoptr(Machine) machine =
            open_with(NES_GAME, (MachineOptions){.core = core, .model = model, .ram.seed = model});
        play(machine, 20);
        for (int emphasis = 0; emphasis < 8; emphasis++) {
            poke(machine, AT(NES_MASK), (uint8_t)(emphasis << 5 | 0x1E));
            play(machine, 2);
        }
        assert_agreed_but_for_starts(machine, 1);
    }
}
ON_BOTH(shows_the_same_junk_colours_and_frames_in_each_region)

static void agrees_through_snapshots_and_restarts(const char *core) {
    g_autoptr(Machine) machine = open_with(NES_GAME, (MachineOptions){.core = core});
    play(machine, 20);
    g_autoptr(GBytes) later = machine_snapshot(machine, NULL);
    assert_done(machine_reset(machine, &error));
    play(machine, 10);
    assert_done(machine_power_cycle(machine, &error));
    play(machine, 10);
    assert_done(machine_restore(machine, later, &error));
    play(machine, 10);
    assert_agreed_but_for_starts(machine, 3);
}
ON_BOTH(agrees_through_snapshots_and_restarts)

static void assert_same_ports(const char *core, Controllers controllers) {
    static const Pads pads = {
        {BUTTON_A | BUTTON_X | BUTTON_UP, BUTTON_B | BUTTON_L, BUTTON_START, BUTTON_LEFT}};
    uint8_t ports[2][6];
    for (int i = 0; i < 2; i++) {
        g_autoptr(Machine) machine = open_with(
            NES_GAME, (MachineOptions){.core = i ? core : "builtin", .controllers = controllers});
        /* Mesen knows of two pads only, until it has run. */
        g_autoptr(GBytes) start = machine_snapshot(machine, NULL);
        hold(machine, 0, 2);
        assert_done(machine_restore(machine, start, &error));
        for (int frame = 0; frame < 8; frame++)
            assert_done(machine_run_frame(machine, pads, false, &error));
        assert_done(machine_read(machine, AT(NES_PORTS), ports[i], sizeof ports[i], &error));
    }
    for (size_t i = 0; i < sizeof *ports; i++)
        cr_expect_eq(ports[0][i], ports[1][i], "byte %zu is $%02X, not $%02X", i, ports[1][i],
                     ports[0][i]);
}

static void reads_two_pads_and_a_four_score(const char *core) {
    assert_same_ports(core, CONTROLLERS_STANDARD);
    assert_same_ports(core, CONTROLLERS_FOUR_SCORE);
}
ON_BOTH(reads_two_pads_and_a_four_score)

Test(mesen, reads_snes_pads) {
    assert_same_ports("mesen", CONTROLLERS_SNES);
}

Test(nestopia, says_what_it_lacks) {
    need_core("nestopia");
    MachineOptions options = {.core = "nestopia", .model = MODEL_NTSC};
    assert_fails(machine_open(load(GTROM_GAME), &options, &error), ERROR_FAILED, "refused the ROM");
    options.controllers = CONTROLLERS_SNES;
    assert_fails(machine_open(load(NES_GAME), &options, &error), ERROR_NEEDS_BUILTIN,
                 "no SNES pad");
    options.model = MODEL_CGB;
    assert_fails(machine_open(load(GB_GAME), &options, &error), ERROR_FAILED, "other console");
}

static void keeps_ram_over_a_reset_and_only_the_save_over_a_power_cycle(const char *core) {
    static const uint8_t bytes[SAVE_RAM_SIZE] = {40};
    g_autoptr(GBytes) save = g_bytes_new_static(bytes, sizeof bytes);
    MachineOptions options = {
        .core = core, .ram.kind = RAM_ONES, .save = save, .without_twin = true};
    g_autoptr(Machine) machine = open_with(NES_GAME, options);
    hold(machine, 0, 6);
    poke(machine, AT(UNTOUCHED), 1);
    assert_done(machine_reset(machine, &error));
    hold(machine, 0, 6);
    cr_assert_eq(peek(machine, AT(0x0800 + UNTOUCHED)), 1);
    assert_done(machine_power_cycle(machine, &error));
    hold(machine, 0, 6);
    cr_assert_eq(peek(machine, AT(UNTOUCHED)), 0xFF);
    cr_assert_eq(peek(machine, AT(0x6000)), 43);
    cr_assert_eq(saved_byte(machine, 0), 43);
}
ON_BOTH(keeps_ram_over_a_reset_and_only_the_save_over_a_power_cycle)

static void runs_a_board_that_the_built_in_core_lacks_but_only_alone(const char *core) {
    need_core(core);
    const Rom *rom = load_changed(BUILT("tests/roms/nes/smoke.nes"), MAPPER_BYTE, 13 << 4);
    MachineOptions options = {.core = core, .model = MODEL_NTSC};
    assert_fails(machine_open(rom, &options, &error), ERROR_FAILED, "CPROM (mapper 13)");
    options.without_twin = true;
    g_autoptr(Machine) machine = power_on(rom, options);
    hold(machine, 0, 10);
    uint8_t frames = peek(machine, AT(FRAMES));
    hold(machine, 0, 3);
    cr_assert_eq(peek(machine, AT(FRAMES)), frames + 3);
}
ON_BOTH(runs_a_board_that_the_built_in_core_lacks_but_only_alone)

static void assert_flash_counts_boots(MachineOptions options) {
    g_autoptr(Machine) machine = open_with(GTROM_GAME, options);
    hold(machine, 0, 6);
    g_autoptr(GBytes) snapshot = machine_snapshot(machine, NULL);
    assert_done(machine_power_cycle(machine, &error));
    hold(machine, 0, 6);
    cr_assert_eq(peek(machine, AT(NES_BOOTS)), 0xFC);
    g_autoptr(GBytes) save = machine_read_save(machine, NULL);
    assert_done(machine_restore(machine, snapshot, &error));
    cr_assert_eq(saved_byte(machine, FLASH_BYTE), 0xFE);
    play(machine, 6);
    if (machine_twin_report(machine))
        assert_agreed(machine);

    options.save = save;
    g_autoptr(Machine) again = open_with(GTROM_GAME, options);
    hold(again, 0, 6);
    cr_assert_eq(saved_byte(again, FLASH_BYTE), 0xF8);
}

Test(nes_cores, keep_flash_on_the_built_in_core) {
    assert_flash_counts_boots((MachineOptions){.core = "builtin"});
}

Test(mesen, keeps_flash) {
    assert_flash_counts_boots((MachineOptions){.core = "mesen"});
    assert_flash_counts_boots((MachineOptions){.core = "mesen", .without_twin = true});
}
