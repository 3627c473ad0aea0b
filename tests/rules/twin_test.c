#include "harness/rules/checker.h"
#include "tests/machine/rig.h"

static void take(void *checker, const Fact *fact) {
    checker_take(checker, fact);
}

static void run_frames(Machine *machine, int count) {
    while (count-- > 0)
        cr_assert(machine_run_frame(machine, (Pads){0}, false, NULL));
}

Test(twin_diverged, is_a_warning_that_marks_later_findings) {
    need_core("sameboy");
    g_autoptr(Rom) rom = rom_load(BUILT("tests/roms/gb/rules/sprite_lines-eleven.gb"), NULL);
    g_autoptr(Symbols) symbols =
        symbols_load(NULL, (NamedRom){rom->path, &rom->cartridge, NULL, 0}, NULL);
    g_autoptr(Machine) machine =
        machine_open(rom, &(MachineOptions){.core = "sameboy", .model = MODEL_DMG}, NULL);
    g_autoptr(Checker) checker = checker_new(machine, rom, symbols);
    Core *twin = machine_core(machine);
    twin->probe =
        (Probe){.wanted = checker_wanted_facts(checker), .report = take, .listener = checker};
    run_frames(machine, 20);

    /* The twin alone gets a striped background, and then a locking opcode in its DMA routine. */
    cr_assert(twin->type->poke(twin, (Address){0, 0x8000}, 0xFF));
    run_frames(machine, 15);
    cr_assert(twin->type->poke(twin, (Address){0, 0xFF80}, 0xD3));
    run_frames(machine, 5);

    g_autoptr(GPtrArray) findings = checker_findings(checker);
    cr_assert_eq(findings->len, 3);
    const Finding *before = findings->pdata[0];
    const Finding *divergence = findings->pdata[1];
    const Finding *after = findings->pdata[2];
    cr_assert_str_eq(before->rule, "sprite-line-limit");
    cr_assert_not(before->unconfirmed);
    cr_assert_str_eq(divergence->rule, "twin-diverged");
    cr_assert_eq(divergence->severity, SEVERITY_WARNING);
    cr_assert_eq(divergence->first.frame, 20);
    cr_assert_eq(divergence->count, 20);
    cr_assert_str_eq(after->rule, "crash");
    cr_assert(after->unconfirmed);
}
