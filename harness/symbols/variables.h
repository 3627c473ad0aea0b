/* A game's variables by name, so that two builds can be compared wherever each has put them. */
#pragma once

#include "harness/symbols/symbols.h"

/* A new array of Extent, in order of address: the names in work RAM, high RAM and cartridge RAM. */
GArray *symbols_list_variables(const Symbols *symbols);
