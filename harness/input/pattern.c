/* The pattern cannot see the game, so it is made of moves that do little harm in the wrong place.
 * Start comes only in pairs, so that a game which it pauses goes on again; and in quick pairs, so
 * that a game which it starts is still loading at the second. Select is never pressed, which rules
 * out the usual soft reset. */
#include "harness/input/pattern.h"

#include <glib.h>

typedef struct {
    uint16_t buttons, frames;
} Stretch;

/* clang-format off */
#define TAP(buttons, frames) {buttons, 3}, {0, (frames) - 3}
#define TAP_A                TAP(BUTTON_A, 12)
#define START_TWICE          TAP(BUTTON_START, 6), TAP(BUTTON_START, 26)
#define CONFIRM              TAP_A, TAP_A, TAP_A, START_TWICE, TAP_A
#define CIRCLE {BUTTON_RIGHT, 40}, {BUTTON_UP, 20}, {BUTTON_LEFT, 40}, {BUTTON_DOWN, 20}
#define WANDER {BUTTON_RIGHT, 40}, {BUTTON_RIGHT | BUTTON_A, 20}, {BUTTON_UP, 20}, TAP_A, \
               {BUTTON_LEFT, 30}, {BUTTON_LEFT | BUTTON_A, 16}, {BUTTON_DOWN, 22}

static const Stretch opening[] = {
    /* Take the first entry of every menu. */
    {0, 30}, CONFIRM, CONFIRM, CONFIRM, CONFIRM,
    /* That may have been "Continue", with nothing saved: back out, and take the second. */
    TAP(BUTTON_B, 24), TAP(BUTTON_DOWN, 16), CONFIRM, CONFIRM,
    /* Move, and offer Start alone, for screens where A does something else. */
    CIRCLE, START_TWICE, CIRCLE, START_TWICE,
    /* Games with long logos reach their menus only now. */
    CONFIRM, TAP_A, TAP_A, START_TWICE, TAP_A, TAP_A, START_TWICE, CONFIRM, CONFIRM, CONFIRM,
};

/* Over and over. Confirming starts the next game after a game over. */
static const Stretch round_of_play[] = {
    WANDER, TAP(BUTTON_B, 12), WANDER, TAP(BUTTON_B, 12), WANDER, WANDER, CONFIRM,
};
/* clang-format on */

static uint32_t length_of(const Stretch *stretches, size_t count) {
    uint32_t frames = 0;
    for (size_t i = 0; i < count; i++)
        frames += stretches[i].frames;
    return frames;
}

static Pads pads_at(const Stretch *stretch, uint32_t frame) {
    for (; frame >= stretch->frames; stretch++)
        frame -= stretch->frames;
    return (Pads){{stretch->buttons}};
}

Pads pattern_pads(uint32_t frame) {
    uint32_t opening_length = length_of(opening, G_N_ELEMENTS(opening));
    uint32_t round_length = length_of(round_of_play, G_N_ELEMENTS(round_of_play));
    return frame < opening_length ? pads_at(opening, frame)
                                  : pads_at(round_of_play, (frame - opening_length) % round_length);
}
