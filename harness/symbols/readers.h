/* One reader for each format. It takes a file's lines, trimmed and none of them empty; there is at
 * least one, and it may cut them up. It returns false if they are not in its format. */
#pragma once

#include "harness/symbols/table.h"

bool read_rgbds_sym(Symbols *symbols, GPtrArray *lines);
bool read_sdcc_noi(Symbols *symbols, GPtrArray *lines);
bool read_sdcc_map(Symbols *symbols, GPtrArray *lines);
bool read_sdcc_cdb(Symbols *symbols, GPtrArray *lines);
bool read_ld65_dbg(Symbols *symbols, GPtrArray *lines);
bool read_ld65_labels(Symbols *symbols, GPtrArray *lines);
bool read_mesen_mlb(Symbols *symbols, GPtrArray *lines);
/* Takes the bank from the end of symbols->path. */
bool read_fceux_nl(Symbols *symbols, GPtrArray *lines);
/* Gives each variable its distance from _script_memory for an address. */
bool read_gb_studio_globals(Symbols *symbols, GPtrArray *lines);

/* What the readers share. */

Address game_boy_address(int bank, uint16_t offset);

/* For lists that do not tell labels from other numbers: judges by how the name is spelt. */
LabelKind kind_by_spelling(const Symbols *symbols, const char *name, Address address);

typedef struct {
    const char *name;
    uint32_t value; /* the bank is in bits 16 and up */
} SdccName;

static inline GArray *sdcc_names_new(void) {
    return g_array_new(false, false, sizeof(SdccName));
}

void sdcc_add_names(Symbols *symbols, const GArray *names);
Address sdcc_address(const Symbols *symbols, uint32_t value);
