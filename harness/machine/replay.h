/* Draws a frame after the fact, by running a spare core from a recent state. */
#pragma once

#include "cores/core.h"

#include <glib.h>

/* A longer take saves states less often, and makes a picture dearer. */
enum { LONGEST_TAKE = 16 };

/* All that is needed to run one frame again: a state, and the buttons from there to the frame. */
typedef struct {
    GBytes *start; /* NULL in an empty take */
    struct {
        uint32_t frames;
        Pads pads[LONGEST_TAKE];
    } input;
    GByteArray *writes; /* those made in the middle of the last frame, or NULL */
} Take;

GBytes *core_state(const Core *core);

void take_clear(Take *take);
/* Goes on from `earlier` if it can; `earlier` is NULL if the console has been changed since. */
void take_begin(Take *take, const Take *earlier, const Core *core, Pads pads);
void take_note_write(Take *take, uint64_t cycle, Address address, uint8_t value);

void take_push(const Take *take, GQueue *parts);
void take_pop(Take *take, GQueue *parts);

/* `spare` is a core of the same ROM and model that nobody else listens to. */
void take_draw(const Take *take, Core *spare, uint32_t *pixels);
