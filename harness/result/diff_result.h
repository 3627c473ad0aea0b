/* What came of comparing two builds of a game, or two folders of pictures. */
#pragma once

#include "harness/image/explain.h"

typedef struct {
    const char *name;
    uint32_t size, different_bytes;
    /* The first byte that differs; or the whole of a variable of two bytes. */
    uint32_t offset;
    unsigned before, after;
} VariableChange;

typedef struct {
    uint32_t frames; /* that looked the same; so also the number of the first that did not */
    Explanation explanation;
    const GArray *variables; /* of VariableChange; NULL if there is nothing to compare */
} BuildDiff;

typedef struct {
    char *name;          /* below both folders */
    const char *only_in; /* the one folder that has it, or NULL */
    Explanation explanation;
} FileDiff;
