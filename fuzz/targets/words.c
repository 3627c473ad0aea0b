/* The small languages: options' values, buttons, a script's heading, and a ROM's debug messages. */
#include "fuzz/fuzzing.h"
#include "harness/input/buttons.h"
#include "harness/input/setup.h"
#include "harness/runner/shards.h"
#include "harness/support/text.h"
#include "harness/trace/bgb_text.h"

static void take_as_settings(const char *text) {
    static const char *const names[] = {"model", "core",     "ram",  "controllers",
                                        "allow", "severity", "idle", "frames"};
    g_autoptr(Settings) settings = settings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        settings_set(settings, names[i], text, NULL, NULL);
    shard_parse(text, &(Shard){0}, NULL);
    buttons_parse(text, console_for(MODEL_NTSC), CONTROLLERS_FOUR_SCORE, &(Pads){0}, NULL);
}

static void take_as_message(const char *text) {
    const Rom *rom = blank_rom(FAMILY_GAME_BOY);
    g_autoptr(Symbols) symbols =
        symbols_load(NULL, (NamedRom){rom->path, &rom->cartridge, rom->bytes, rom->size}, NULL);
    Core *core = gb_core.create(&(CoreSetup){.rom = rom->bytes, .rom_size = rom->size});
    g_autofree char *message = g_strndup(text, LONGEST_MESSAGE);
    g_autoptr(GString) out = g_string_new(NULL);
    bgb_expand(&(MessageScene){core, symbols, .mark = &(uint64_t){0}}, message, out);
    gbdk_printf(core, message, 0xC000, out);
    gb_core.destroy(core);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *printable = text_printable((const char *)data, (gssize)size);
    g_assert_true(g_utf8_validate(printable, -1, NULL) && !strchr(printable, '\033'));
    g_autofree char *text = g_strndup((const char *)data, size);
    take_as_settings(text);
    take_as_message(text);
    input_setup_read(scratch_write("script.lua", data, size));
    return 0;
}
