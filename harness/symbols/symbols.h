/* The names that a toolchain gave to addresses. */
#pragma once

#include "cores/core.h"
#include "harness/support/error.h"

typedef struct Symbols Symbols;

/* Reads `path`, or if that is NULL the symbol files beside the ROM. Finding none is no error: the
 * table is then empty, and everything works by address. */
Symbols *symbols_load(const char *path, const char *rom_path, const Cartridge *cartridge,
                      GError **error);
void symbols_free(Symbols *symbols);

/* Takes "name", "name+3", "bank:addr" and "$addr". An unknown name gets a suggestion. */
bool symbols_resolve(const Symbols *symbols, const char *where, Address *address, GError **error);

/* "copy16+2", newly allocated; NULL if no symbol covers the address. */
char *symbols_describe(const Symbols *symbols, Address address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)
