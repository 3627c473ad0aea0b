/* Draws a frame after the fact, by running a spare core from a recent state. */
#pragma once

#include "cores/core.h"

#include <glib.h>

/* A longer take saves states less often, and makes a picture dearer. */
enum { LONGEST_TAKE = 16 };

/* Something other than buttons that is done to a console. */
typedef struct {
    enum { CHANGE_BYTE, CHANGE_REGISTER, CHANGE_BEGIN_CALL, CHANGE_END_CALL } kind;
    Address address;
    char name[4];
    uint16_t value;
    uint64_t cycle;
} Change;

bool change_apply(const Change *change, Core *core);

/* All that is needed to run one frame again: a state, and the buttons from there to the frame. */
typedef struct {
    GBytes *start; /* NULL in an empty take */
    struct {
        uint32_t frames;
        Controllers controllers;
        Pads pads[LONGEST_TAKE];
    } input;
    GByteArray *changes; /* those made in the middle of the last frame, or NULL */
} Take;

GBytes *core_state(const Core *core);

void take_clear(Take *take);
/* Goes on from `earlier` if it can; `earlier` is NULL if the console has been changed since. */
void take_begin(Take *take, const Take *earlier, const Core *core, Pads pads);
void take_note(Take *take, Change change);

void take_push(const Take *take, GQueue *parts);
void take_pop(Take *take, GQueue *parts);

/* `spare` is a core of the same ROM and model that nobody else listens to. */
void take_draw(const Take *take, Core *spare, uint32_t *pixels);
