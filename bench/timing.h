/* Runs programs in a scratch folder, and says what they cost. */
#pragma once

#include "harness/support/error.h"

/* All NAN if the program could not do its job; the reason is then on standard error. */
typedef struct {
    double cpu_seconds; /* with those of its children */
    double seconds;
    double megabytes;   /* at its peak */
    double last_number; /* that it printed, on a line of its own */
} Cost;

extern const Cost no_cost;

/* The least of each figure. */
Cost cost_best(Cost one, Cost other);

bool scratch_open(GError **error);
void scratch_close(void);
void scratch_write(const char *name, const char *text);

/* An absolute path, from the build folder; interned. */
const char *built(const char *path);

Cost time_program(const char *const *arguments);
/* The arguments are split as a shell would. */
G_GNUC_PRINTF(1, 2) Cost time_cartcheck(const char *format, ...);
/* For time_cartcheck(); interned. */
const char *quoted(const char *path);
