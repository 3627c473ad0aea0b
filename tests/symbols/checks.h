/* What the tests of symbol files share. */
#pragma once

#include "harness/symbols/symbols.h"
#include "tests/support/run.h"

/* Both fail the test if the files are refused. The second keeps only the latest ROM alive. */
Symbols *load_symbols(const char *path, NamedRom rom);
Symbols *symbols_of_rom(const char *rom_path, const char *path);

/* "copy16+2" and "main.c:9"; or "nothing". */
void assert_named(const Symbols *symbols, int bank, int offset, const char *expected);
void assert_line(const Symbols *symbols, int bank, int offset, const char *expected);
/* `expected` is the address, or part of the message. */
void assert_resolves(const Symbols *symbols, const char *where, const char *expected);
