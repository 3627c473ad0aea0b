/* Evidence that symbols were made for another build of the ROM. */
#pragma once

#include "harness/symbols/table.h"

/* Both take indexed tables, and return the evidence as a new string, or NULL if there is none. */
char *mismatch_with_rom(const Symbols *symbols);
/* Only for two files that one run of a linker writes. */
char *mismatch_between(const Symbols *first, const Symbols *second);
