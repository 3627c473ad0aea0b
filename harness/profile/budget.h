/* Limits on the figures of frames and on the cycles of functions.
 *
 * Each check appends what it has against the game to `complaints`, a line or a few. One that cannot
 * be made is a complaint too. */
#pragma once

#include "harness/profile/profiler.h"

/* As a budget spells them: FIGURE_LAG is "lag_frames", and limits their number. Ends with NULL. */
const char *const *budget_names(void);

/* Without a profiler, a complaint does not say what ran. */
void budget_check_figure(const Stats *stats, const Profiler *profiler, Figure figure, double limit,
                         GString *complaints);

typedef enum { PER_CALL, PER_FRAME, FUNCTION_LIMIT_COUNT } FunctionLimit;

void budget_check_function(const Profiler *profiler, const Symbols *symbols, const char *name,
                           FunctionLimit kind, uint64_t limit, GString *complaints);
