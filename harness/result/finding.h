/* One cause of trouble that a rule found, with everything that a report shows of it. */
#pragma once

#include "cores/probe.h"
#include "harness/result/clip.h"

#include <glib.h>

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    char *rule; /* "vblank-overrun" */
    Severity severity;
    uint64_t count; /* offending accesses, or frames for a rule about a whole frame */
    Moment first;
    Address pc;
    char *symbol; /* "copy16+2", or NULL */
    char *file;   /* or NULL */
    int source_line;
    GPtrArray *callers; /* names, or addresses as text; innermost first */
    char *message;
    GPtrArray *notes; /* further lines: kept and dropped sprites, the last jumps */
    char *help;
    char *allow_at;   /* what to write after `at =` to allow just this, or NULL */
    bool unconfirmed; /* found after the twin had diverged */
    /* Those of a crowded line, of which the first were kept and the rest dropped. */
    Sprite sprites[MAX_SPRITES];
    uint8_t sprite_count, sprites_kept;
    Clip *clip; /* only for an HTML report; else NULL */
} Finding;

Finding *finding_new(void);
Finding *finding_copy(const Finding *finding);
void finding_free(Finding *finding);

bool finding_has_same_cause(const Finding *one, const Finding *other);
