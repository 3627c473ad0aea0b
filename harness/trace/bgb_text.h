/* The text of a Game Boy's debug message, with BGB's %expressions% or GBDK's printf worked out. */
#pragma once

#include "harness/symbols/symbols.h"

enum { LONGEST_MESSAGE = 1024 };

/* The console as the message finds it. Clocks are NOPs at double speed, so two dots each. */
typedef struct {
    Core *core;
    const Symbols *symbols;
    Moment when;
    uint64_t total_clocks;
    uint64_t *mark; /* total_clocks at the last ZEROCLKS or LASTCLKS, which both move it */
} MessageScene;

/* Both append. What is not understood stays as it was written. */
void bgb_expand(const MessageScene *scene, const char *text, GString *out);
void gbdk_printf(Core *core, const char *format, uint16_t arguments, GString *out);

/* Memory that is not there reads as $FF, and a register that is not there as -1. */
uint8_t peek_byte(Core *core, int bank, unsigned offset);
uint16_t peek_word(Core *core, int bank, unsigned offset);
int peek_register(const Core *core, const char *name);
/* A new string: up to a zero byte, and no longer than `limit`. */
char *peek_text(Core *core, int bank, unsigned offset, size_t limit);
