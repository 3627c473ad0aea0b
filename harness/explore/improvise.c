#include "harness/explore/improvise.h"

enum { FRAMES_PER_STYLE = 160 };

typedef struct {
    GRand *random;
    Route *route;
    bool has_snes_pad;
    uint32_t frames_left;
} Hands;

static uint32_t between(const Hands *hands, int least, int most) {
    return (uint32_t)g_rand_int_range(hands->random, least, most + 1);
}

static bool one_in(const Hands *hands, int count) {
    return between(hands, 1, count) == 1;
}

/* How many frames will be left then. */
static uint32_t after(const Hands *hands, uint32_t frames) {
    return hands->frames_left - MIN(frames, hands->frames_left);
}

static void hold(Hands *hands, unsigned buttons, uint32_t frames) {
    frames = MIN(frames, hands->frames_left);
    route_add(hands->route, (Hold){(uint16_t)buttons, frames});
    hands->frames_left -= frames;
}

static unsigned any_direction(const Hands *hands) {
    static const uint16_t directions[] = {
        BUTTON_RIGHT,
        BUTTON_LEFT,
        BUTTON_UP,
        BUTTON_DOWN,
        BUTTON_RIGHT | BUTTON_UP,
        BUTTON_RIGHT | BUTTON_DOWN,
        BUTTON_LEFT | BUTTON_UP,
        BUTTON_LEFT | BUTTON_DOWN,
    };
    return directions[between(hands, 0, one_in(hands, 3) ? 7 : 3)];
}

static unsigned any_action(const Hands *hands) {
    static const uint16_t actions[] = {BUTTON_A, BUTTON_B, BUTTON_X, BUTTON_Y, BUTTON_L, BUTTON_R};
    return actions[between(hands, 0, hands->has_snes_pad ? 5 : 1)];
}

/* As in a menu, or for a code. */
static void tap(Hands *hands) {
    static const uint16_t others[] = {BUTTON_START, BUTTON_SELECT, BUTTON_UP,
                                      BUTTON_DOWN,  BUTTON_LEFT,   BUTTON_RIGHT};
    hold(hands, 0, between(hands, 3, 6));
    hold(hands, one_in(hands, 3) ? any_action(hands) : others[between(hands, 0, 5)],
         between(hands, 3, 6));
}

/* Walks one way, perhaps running, and perhaps jumping or firing on the way. */
static void travel(Hands *hands, unsigned buttons) {
    uint32_t frames = between(hands, 8, one_in(hands, 3) ? 240 : 48);
    if (one_in(hands, 2)) {
        hold(hands, buttons, frames);
        return;
    }
    unsigned action = any_action(hands);
    int longest = one_in(hands, 2) ? 8 : 32;
    for (uint32_t end = after(hands, frames); hands->frames_left > end;) {
        hold(hands, buttons | action, between(hands, 3, longest));
        hold(hands, buttons & ~action, between(hands, 3, longest));
    }
}

static void roam(Hands *hands) {
    unsigned direction = one_in(hands, 8) ? 0 : any_direction(hands);
    travel(hands, direction | (one_in(hands, 5) ? any_action(hands) : 0));
}

/* Bombs, debug menus and soft resets. */
static void chord(Hands *hands) {
    static const uint16_t chords[] = {
        BUTTON_A | BUTTON_B,          BUTTON_A | BUTTON_B,
        BUTTON_START | BUTTON_SELECT, BUTTON_SELECT | BUTTON_A,
        BUTTON_SELECT | BUTTON_B,     BUTTON_A | BUTTON_B | BUTTON_START | BUTTON_SELECT,
    };
    hold(hands, chords[between(hands, 0, G_N_ELEMENTS(chords) - 1)], between(hands, 3, 12));
}

static void mix(Hands *hands) {
    if (one_in(hands, 12))
        chord(hands);
    else if (one_in(hands, 2))
        tap(hands);
    else if (one_in(hands, 4))
        hold(hands, 0, between(hands, 10, 90));
    else
        roam(hands);
}

Route *improvise(GRand *random, Controllers controllers, uint16_t held, uint32_t frames) {
    static void (*const styles[])(Hands *) = {tap, roam, roam, mix};
    Hands hands = {random, route_new(), controllers == CONTROLLERS_SNES, frames};
    /* Whatever led somewhere new may well lead further. */
    if (held & DIRECTIONS && one_in(&hands, 4))
        travel(&hands, held);
    while (hands.frames_left) {
        void (*style)(Hands *) = styles[between(&hands, 0, G_N_ELEMENTS(styles) - 1)];
        for (uint32_t end = after(&hands, FRAMES_PER_STYLE); hands.frames_left > end;)
            style(&hands);
    }
    return hands.route;
}

Route *improvise_tap(uint16_t button) {
    Route *route = route_new();
    route_add(route, (Hold){0, 4});
    route_add(route, (Hold){button, 4});
    route_add(route, (Hold){0, 4});
    return route;
}
