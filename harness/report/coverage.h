/* Coverage for people, and as an lcov file. Both take an array of RomCoverage. */
#pragma once

#include "harness/report/terminal.h"
#include "harness/result/coverage.h"

void print_coverage(Terminal *terminal, const GArray *roms);
/* A new string. ROMs that share a source file add up in it. */
char *lcov_report(const GArray *roms);
