/* Which bytes of a ROM have run as code. */
#pragma once

#include "harness/machine/rom.h"

/* Straight-line code, by offsets in the ROM. Of the jump that ends it, only the opcode is in. */
typedef struct {
    uint32_t start, size;
} CodeSpan;

typedef struct {
    uint8_t *reached; /* a flag for each byte */
    size_t size;
    uint32_t bank_size;
    Family family;
    uint32_t count;
} Reach;

Reach reach_start(const Rom *rom);
void reach_clear(Reach *reach);

/* The code from where one step landed to where the next left; empty if that is not in ROM. */
CodeSpan reach_stretch(const Reach *reach, Address first, Address last);
bool reach_lacks(const Reach *reach, CodeSpan stretch);
/* Returns how many of its bytes are new. */
uint32_t reach_add(Reach *reach, CodeSpan stretch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)
