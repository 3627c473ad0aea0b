/* Collects what a ROM prints for its author: `ld d,d` on a Game Boy, $401B on an NES. */
#pragma once

#include "harness/result/messages.h"
#include "harness/symbols/symbols.h"

/* BGB's count of clocks, which belongs in a snapshot. */
typedef struct {
    uint64_t cycle, total, mark;
} MessageClock;

typedef struct {
    Core *core;
    const Console *console;
    const Symbols *symbols;
    MessageClock clock;
    GPtrArray *messages;
    GString *line; /* NES: what has come since the last newline */
    uint32_t line_frame;
} MessageLog;

enum { MESSAGES_KEPT_AT_EACH_END = 5000 };

MessageLog *message_log_new(Core *core, const Console *console, const Symbols *symbols);
void message_log_free(MessageLog *log);

/* Takes a FACT_DEBUG_MESSAGE. */
void message_log_take(MessageLog *log, const Fact *fact);
/* Between frames, so that a Game Boy's clocks are counted at the speed at which they passed. */
void message_log_keep_time(MessageLog *log);

/* Fills an empty array, with an unfinished line as the last Message. */
void message_log_copy(const MessageLog *log, guint from_each_end, GPtrArray *messages);
