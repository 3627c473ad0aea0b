/* Finds instructions without running them, by following calls and jumps from the vectors. */
#pragma once

#include "harness/symbols/table.h"

typedef enum {
    CODE_OPCODE = 1,
    CODE_OPERAND = 2,
    CODE_CALLED = 4,
    CODE_JUMPED_TO = 8, /* by address, not by distance */
    CODE_QUEUED = 16,
} CodeMark;

/* The part of the ROM that is there at power-on, and as a rule is never switched out. */
typedef struct {
    uint16_t start;
    size_t size;
    const uint8_t *bytes;
    uint8_t marks[ROM_WINDOW];
} CodeMap;

/* To be freed with g_free(). */
CodeMap *code_walk(const Symbols *symbols);
