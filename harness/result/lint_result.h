/* What came of playing one ROM under the hardware rules. */
#pragma once

#include "harness/result/figures.h"
#include "harness/result/observations.h"

typedef struct {
    const char *rom;
    const char *input; /* the script that was played, or NULL */
    bool played_pattern;
    const char *problem; /* why playing stopped early, or NULL */
    const Observations *observations;
    /* Of the last run, and only for an HTML report; else NULL. */
    const Clip *ending;
    const Stats *stats;
} LintResult;
