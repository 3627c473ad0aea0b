/* For the terminal: what the ROM printed, and whether its symbols can be trusted. */
#pragma once

#include "harness/report/terminal.h"
#include "harness/result/observations.h"

/* Runs that printed the same as an earlier one are passed over. */
void print_rom_messages(Terminal *terminal, const Observations *observations, guint from_each_end);
/* Each warning once: `shown` holds the strings that have been printed, and grows. */
void print_symbols_warnings(Terminal *terminal, const Observations *observations, GPtrArray *shown);
