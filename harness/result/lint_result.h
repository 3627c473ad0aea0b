/* What came of playing one ROM under the hardware rules. */
#pragma once

#include "harness/result/observations.h"

typedef struct {
    const char *rom;
    const char *input; /* the script that was played, or NULL */
    bool played_pattern;
    const char *problem; /* why playing stopped early, or NULL */
    const Observations *observations;
} LintResult;
