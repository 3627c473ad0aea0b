/* From the blocks that ran to lines of source and routines. */
#pragma once

#include "harness/machine/rom.h"
#include "harness/result/coverage.h"
#include "harness/symbols/symbols.h"

/* Takes an array of pointers to the CodeRuns of this ROM. The caller owns the result's arrays. */
RomCoverage coverage_of(const Rom *rom, const Symbols *symbols, const GPtrArray *runs);
