#include "tests/symbols/checks.h"

#include "harness/machine/rom.h"

Symbols *load_symbols(const char *path, NamedRom rom) {
    g_autoptr(GError) error = NULL;
    Symbols *symbols = symbols_load(path, rom, &error);
    cr_assert_not_null(symbols, "%s", error->message);
    return symbols;
}

Symbols *symbols_of_rom(const char *rom_path, const char *path) {
    static Rom *rom;
    g_clear_pointer(&rom, rom_free);
    rom = rom_load(rom_path, NULL);
    cr_assert_not_null(rom, "%s", rom_path);
    return load_symbols(path, (NamedRom){rom_path, &rom->cartridge, rom->bytes, rom->size});
}

void assert_line(const Symbols *symbols, int bank, int offset, const char *expected) {
    SourceLine source = symbols_source_line(symbols, (Address){(int16_t)bank, (uint16_t)offset});
    g_autofree char *found = g_strdup_printf("%s:%d", source.file ? source.file : "", source.line);
    cr_assert_str_eq(source.file ? found : "nothing", expected);
}

void assert_named(const Symbols *symbols, int bank, int offset, const char *expected) {
    g_autofree char *name = symbols_describe(symbols, (Address){(int16_t)bank, (uint16_t)offset});
    cr_assert_str_eq(name ? name : "nothing", expected);
}

void assert_resolves(const Symbols *symbols, const char *where, const char *expected) {
    g_autoptr(GError) error = NULL;
    Address address;
    if (symbols_resolve(symbols, where, &address, &error))
        cr_assert_str_eq(address_text(address).text, expected);
    else
        assert_contains(error->message, expected);
}
