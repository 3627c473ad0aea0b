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

/* The same, for a name that may stand in several places. */
bool symbols_know(const Symbols *symbols, const char *where, GError **error);
/* Whether the address is `where`, or lies in a routine or variable of that name. */
bool symbols_cover(const Symbols *symbols, const char *where, Address address);

typedef struct {
    const char *name; /* NULL if no symbol covers the address; else as long-lived as the table */
    unsigned distance;
} Nearest;

/* The routine or variable that an address lies in. Local labels count toward their routine. */
Nearest symbols_nearest(const Symbols *symbols, Address address);
/* "copy16+2", newly allocated; NULL if no symbol covers the address. */
char *symbols_describe(const Symbols *symbols, Address address);

typedef struct {
    const char *file; /* NULL if it is not known */
    int line;
} SourceLine;

SourceLine symbols_source_line(const Symbols *symbols, Address address);

/* "00:02F1", or "$02F1" in whichever bank; symbols_resolve() takes both back. */
typedef struct {
    char text[12];
} AddressText;

AddressText address_text(Address address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)
