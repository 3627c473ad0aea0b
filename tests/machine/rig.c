#include "tests/machine/rig.h"

#include "harness/machine/catalog.h"
#include "tests/support/needs.h"

const Rom *load(const char *path) {
    static GSList *loaded;
    need(g_file_test(path, G_FILE_TEST_EXISTS), path);
    Rom *rom = NULL;
    assert_done((rom = rom_load(path, &error)));
    loaded = g_slist_prepend(loaded, rom);
    return rom;
}

const Rom *load_changed(const char *path, size_t offset, uint8_t value) {
    const Rom *rom = load(path);
    rom->bytes[offset] = value;
    return load(write_temp_bytes("changed.rom", rom->bytes, rom->size));
}

void need_core(const char *core) {
    bool found = catalog_check(core, NULL);
    if (!found && strcmp(core, "mesen") == 0)
        cr_skip_test("Mesen is not on the core path");
    need(found, core);
}

Machine *power_on(const Rom *rom, MachineOptions options) {
    Machine *machine = NULL;
    assert_done((machine = machine_open(rom, &options, &error)));
    return machine;
}

void hold(Machine *machine, unsigned buttons, int frames) {
    while (frames--)
        assert_done(machine_run_frame(machine, (Pads){{buttons}}, false, &error));
}

Pads busy_pads(uint32_t frame) {
    static const uint16_t choices[] = {
        0,           BUTTON_A,    BUTTON_START | BUTTON_LEFT, BUTTON_RIGHT, BUTTON_B | BUTTON_UP,
        BUTTON_DOWN, BUTTON_START};
    return (Pads){{choices[frame * frame / 3 % G_N_ELEMENTS(choices)]}};
}

void play(Machine *machine, int frames) {
    while (frames--)
        hold(machine, busy_pads(machine_frames(machine)).held[0], 1);
}

uint8_t peek(Machine *machine, Address address) {
    uint8_t value = 0;
    assert_done(machine_read(machine, address, &value, 1, &error));
    return value;
}

void poke(Machine *machine, Address address, uint8_t value) {
    assert_done(machine_write(machine, address, &value, 1, &error));
}

uint8_t saved_byte(Machine *machine, size_t offset) {
    g_autoptr(GBytes) save = NULL;
    assert_done((save = machine_read_save(machine, &error)));
    cr_assert_lt(offset, g_bytes_get_size(save));
    return ((const uint8_t *)g_bytes_get_data(save, NULL))[offset];
}

unsigned look(Machine *machine) {
    const Image *picture = NULL;
    assert_done((picture = machine_picture(machine, &error)));
    size_t size = sizeof *picture->pixels * picture->width * picture->height;
    g_autoptr(GBytes) pixels = g_bytes_new_static(picture->pixels, size);
    return g_bytes_hash(pixels);
}

void assert_agreed(const Machine *machine) {
    const TwinReport *report = machine_twin_report(machine);
    cr_assert(report->frames && report->agreed == report->frames,
              "%s, %s: %u of %u frames agreed; the first difference is in frame %d", report->core,
              machine_console(machine)->name, report->agreed, report->frames,
              (int)report->first_difference);
}

void assert_error(GError **error, ErrorCode code, const char *words) {
    cr_assert_not_null(*error, "no error about \"%s\"", words);
    assert_contains((*error)->message, words);
    cr_assert_eq((*error)->code, (int)code, "%s", (*error)->message);
    g_clear_error(error);
}
