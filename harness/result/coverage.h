/* Which code ran, as plain data. */
#pragma once

#include "cores/console.h"

#include <glib.h>

/* Instructions that ran one after another. */
typedef struct {
    Address first;
    uint16_t last; /* a byte of the last instruction */
    uint64_t count;
} Block;

/* What one game of one test ran. */
typedef struct {
    const char *rom, *symbols; /* interned paths; the second may be NULL */
    GArray *blocks;
} CodeRun;

/* Adds one with no blocks to an array of CodeRun that code_runs_new() made. */
GArray *code_runs_new(void);
CodeRun *code_runs_add(GArray *runs, const char *rom, const char *symbols);

/* A line of source, or a routine; and how often it ran. */
typedef struct {
    const char *file, *name; /* interned; a line has no name */
    int line;
    uint64_t count;
} Tally;

typedef struct {
    const char *rom;
    bool has_source; /* if not, each routine stands for the line that names it in the symbol file */
    GArray *lines, *routines; /* of Tally; both empty for a ROM without symbols */
} RomCoverage;

/* Sorts by file, line and name, and makes one of those that are equal in all three. */
void tallies_merge(GArray *tallies);
unsigned tallies_count_reached(const GArray *tallies);
