/* A picture that is drawn afterwards must equal the one that is drawn as the frame runs. */
#include "tests/machine/rig.h"

enum { AT_LINE_40 = 0x200 };

typedef struct {
    Machine *eager, *lazy;
} Pair;

static Pair pair;

static void open_pair(void) {
    MachineOptions options = {.model = MODEL_CGB};
    pair = (Pair){power_on(load(GB_GAME), options), power_on(load(GB_GAME), options)};
}

static void close_pair(void) {
    machine_close(pair.eager);
    machine_close(pair.lazy);
}

TestSuite(replay, .init = open_pair, .fini = close_pair);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the name. */
#define for_both(name)                                                                             \
    for (Machine *name = pair.eager; (name); (name) = (name) == pair.eager ? pair.lazy : NULL)

/* NOLINTEND(bugprone-macro-parentheses) */

static void run_both(int frames) {
    while (frames--)
        for_both(machine) assert_done(machine_run_frame(machine, busy_pads(machine_frames(machine)),
                                                        machine == pair.eager, &error));
}

static void assert_same_picture(void) {
    cr_assert_eq(look(pair.eager), look(pair.lazy), "in frame %u", machine_frames(pair.lazy));
}

static void listen_at_line_40(Machine *machine, void (*report)(void *machine, const Fact *fact)) {
    Core *core = machine_core(machine);
    core->probe = (Probe){
        .wanted = report ? FACT_BIT(FACT_EXECUTE) : 0, .report = report, .listener = machine};
    machine_watch(machine, AT_LINE_40, WATCH_EXECUTE, report);
}

static void stop(void *machine, G_GNUC_UNUSED const Fact *fact) {
    machine_stop(machine);
}

static void stop_both_at_line_40(void) {
    uint32_t frames = machine_frames(pair.lazy);
    for_both(machine) listen_at_line_40(machine, stop);
    run_both(1);
    for_both(machine) listen_at_line_40(machine, NULL);
    cr_assert_eq(machine_frames(pair.lazy), frames);
}

Test(replay, draws_any_frame) {
    assert_fails(machine_picture(pair.lazy, &error), ERROR_FAILED, "no picture yet");
    run_both(10);
    for (int gap = 1; gap < 40; gap++) {
        unsigned before = look(pair.eager);
        run_both(gap % 20 ? gap % 20 : 1);
        assert_same_picture();
        cr_assert_neq(look(pair.lazy), before);
    }
}

Test(replay, sees_writes_between_frames_only_from_the_next) {
    run_both(20);
    for_both(machine) poke(machine, AT(GB_RAM + GB_SPLIT), 5);
    assert_same_picture();
    run_both(3);
    assert_same_picture();
}

Test(replay, keeps_the_picture_over_a_reset_and_goes_on_from_it) {
    run_both(20);
    for_both(machine) assert_done(machine_reset(machine, &error));
    assert_same_picture();
    run_both(11);
    stop_both_at_line_40();
    for_both(machine) assert_done(machine_power_cycle(machine, &error));
    assert_same_picture();
    run_both(11);
    assert_same_picture();
}

static void write_split(void *machine, G_GNUC_UNUSED const Fact *fact) {
    poke(machine, AT(GB_RAM + GB_SPLIT), 77);
    poke(machine, AT(0xFF43), 3);
    assert_fails(machine_snapshot(machine, &error), ERROR_FAILED, "inside a hook");
}

Test(replay, repeats_a_write_from_a_hook_on_its_cycle) {
    run_both(20);
    for_both(machine) listen_at_line_40(machine, write_split);
    run_both(1);
    assert_same_picture();
}

Test(replay, restores_a_stop_in_mid_frame_with_both_of_its_pictures) {
    run_both(32);
    stop_both_at_line_40();
    for_both(machine) poke(machine, AT(0xFF43), 3);
    g_autoptr(GBytes) snapshot = machine_snapshot(pair.lazy, NULL);
    play(pair.lazy, 25);
    look(pair.lazy);
    assert_done(machine_restore(pair.lazy, snapshot, &error));
    cr_assert_eq(machine_frames(pair.lazy), 32);
    assert_same_picture();
    for (int i = 0; i < 3; i++) {
        run_both(1);
        assert_same_picture();
    }
}

static void count(void *facts, G_GNUC_UNUSED const Fact *fact) {
    ++*(int *)facts;
}

Test(replay, repeats_a_change_of_registers_after_a_stop) {
    run_both(20);
    stop_both_at_line_40();
    /* Straight to `ldh [rSCX], a` and `halt`. */
    const uint8_t *rom = load(GB_GAME)->bytes;
    const uint8_t *store = memmem(rom, 0x4000, "\xE0\x43\x76", 3);
    for_both(machine) {
        assert_done(machine_set_register(machine, "a", 5, &error));
        assert_done(machine_set_register(machine, "pc", (uint16_t)(store - rom), &error));
        assert_fails(machine_set_register(machine, "nothing", 0, &error), ERROR_FAILED,
                     "no register");
    }
    run_both(1);
    assert_same_picture();
}

Test(replay, counts_watches) {
    int facts = 0;
    machine_core(pair.lazy)->probe =
        (Probe){.wanted = FACT_BIT(FACT_EXECUTE), .report = count, .listener = &facts};
    play(pair.lazy, 20);
    machine_watch(pair.lazy, AT_LINE_40, WATCH_EXECUTE, true);
    machine_watch(pair.lazy, AT_LINE_40, WATCH_EXECUTE, true);
    for (int i = 0; i < 2; i++) {
        machine_watch(pair.lazy, AT_LINE_40, WATCH_EXECUTE, false);
        play(pair.lazy, 3);
        cr_assert_eq(facts, 3);
    }
}

Test(replay, reports_no_fact_twice) {
    int facts = 0;
    machine_core(pair.lazy)->probe =
        (Probe){.wanted = FACT_BIT(FACT_FRAME_END), .report = count, .listener = &facts};
    play(pair.lazy, 20);
    look(pair.lazy);
    cr_assert_eq(facts, 20);
}

Test(replay, refuses_a_foreign_snapshot) {
    g_autoptr(Machine) other = power_on(load(GB_GAME), (MachineOptions){.model = MODEL_DMG});
    g_autoptr(GBytes) snapshot = machine_snapshot(other, NULL);
    g_autoptr(GBytes) junk = g_bytes_new_static("junk", 4);
    assert_fails(machine_restore(pair.lazy, snapshot, &error), ERROR_FAILED, "another ROM");
    assert_fails(machine_restore(pair.lazy, junk, &error), ERROR_FAILED, "another ROM");
}
