/* What costs more than it did in an earlier profile. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;    /* interned; of a function, or NULL for the frames as a whole */
    const char *measure; /* "most per call" */
    double before, after;
    bool is_new;   /* the function did not run before */
    bool is_fault; /* past the tolerance */
} Slowdown;

typedef struct {
    const char *baseline; /* its path */
    double tolerance;     /* a percentage */
    bool frames_differ;   /* so only what single calls cost was compared */
    GArray *list;         /* of Slowdown; faults first, and then the greatest */
    unsigned faults;
} Slowdowns;
