/* Symbol files as their authors published them, each with the ROM that was committed beside it. */
#include "tests/support/needs.h"
#include "tests/symbols/checks.h"

static Symbols *load_beside(const char *rom, const char *file) {
    need_outside(file);
    return symbols_of_rom(need_outside(rom), NULL);
}

static void assert_trusted(const Symbols *symbols) {
    cr_assert_null(symbols_warning(symbols), "%s", symbols_warning(symbols));
}

Test(real_symbols, rgbds) {
    g_autoptr(Symbols) symbols =
        load_beside("Aevilia-GB/bin/aevilia.gbc", "Aevilia-GB/bin/aevilia.sym");
    assert_trusted(symbols);
    cr_assert(symbols_know(symbols, "wYPos", NULL));
}

Test(real_symbols, gb_studio_lists_agree) {
    static const char *const files[] = {"labirinth/build/rom/game.noi",
                                        "labirinth/build/rom/game.map"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *file = need_outside(files[i]);
        g_autoptr(Symbols) symbols =
            symbols_of_rom(need_outside("labirinth/build/rom/game.gb"), file);
        assert_trusted(symbols);
        assert_resolves(symbols, "script_memory", "00:CB1C");
        assert_named(symbols, 0x16, 0x41BC, "_scene_1+1");
        g_autoptr(Symbols) colour =
            symbols_of_rom(need_outside("labirinth/build/rom/Labirinth CGB.gbc"), file);
        cr_assert_not_null(symbols_warning(colour));
    }
}

/* game.sym is the assembler's, game.map is narrow, and main.cdb is from an earlier build. */
Test(real_symbols, gbdk) {
    g_autoptr(Symbols) symbols = load_beside("Space-flinger/game.gb", "Space-flinger/game.map");
    assert_trusted(symbols);
    assert_resolves(symbols, "main", "00:0BE9");
    g_autoptr(Symbols) typed = symbols_of_rom(need_outside("Space-flinger/game.gb"),
                                              need_outside("Space-flinger/main.cdb"));
    cr_assert_not_null(symbols_warning(typed));
    assert_resolves(typed, "SpaceTiles[17]", "00:C1E2");
    assert_line(typed, 0, 0x0B3C, "main.c:91");
}

Test(real_symbols, ld65_debug_file) {
    g_autoptr(Symbols) symbols = load_beside("oregon-nes/game.nes", "oregon-nes/game.dbg");
    assert_trusted(symbols);
    assert_line(symbols, 0, 0xC08B, "src/game.asm:122");
}

Test(real_symbols, ld65_labels) {
    g_autoptr(Symbols) symbols =
        load_beside("26_Full_Game/BUILD/full_game.nes", "26_Full_Game/BUILD/labels.txt");
    assert_trusted(symbols);
    assert_resolves(symbols, "lives", "$005C");
    assert_named(symbols, 0, 0xA150, "_main+1");
}

/* These two really are stale: the ROMs' NMI vectors are $8092 and $8064. */
Test(real_symbols, fceux) {
    const char *file = need_outside("NES-Game/game.nes.0.nl");
    g_autoptr(Symbols) symbols = symbols_of_rom(need_outside("NES-Game/game.nes"), file);
    assert_resolves(symbols, "NMI", "$8098");
    assert_resolves(symbols, "ballY", "$0004");
    cr_assert_not_null(symbols_warning(symbols));
}

Test(real_symbols, mesen) {
    g_autoptr(Symbols) symbols = load_beside("template-asm6f/game.nes", "template-asm6f/game.mlb");
    assert_resolves(symbols, "NMI", "00:805B");
    assert_named(symbols, 0, 0x0080, "nothing");
    cr_assert_not_null(symbols_warning(symbols));
}
