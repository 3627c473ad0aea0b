#include "harness/input/buttons.h"

#include "harness/support/text.h"

#include <string.h>

/* In the order of their bits. */
static const char *const names[] = {"b",     "y", "select", "start", "up", "down", "left",
                                    "right", "a", "x",      "l",     "r",  NULL};

enum { SNES_ONLY = BUTTON_X | BUTTON_Y | BUTTON_L | BUTTON_R, LONGEST_NAME = 31 };

static bool check_pad(int pad, const Console *console, Controllers controllers, GError **error) {
    if (console->pads == 1 && pad != 1)
        return fail(error, "a Game Boy has one pad, so there is no p%d", pad);
    if (pad < 1 || pad > MAX_PADS)
        return fail(error, "there is no p%d; the pads are p1 to p%d", pad, MAX_PADS);
    if (pad > 2 && controllers != CONTROLLERS_FOUR_SCORE)
        return fail(error, "p%d needs a Four Score: set controllers to \"four-score\"", pad);
    return true;
}

static bool add_button(const char *name, const Console *console, Controllers controllers,
                       Pads *pads, GError **error) {
    int pad = 1;
    if (g_ascii_tolower(name[0]) == 'p' && g_ascii_isdigit(name[1]) && name[2] == '.') {
        pad = name[1] - '0';
        name += 3;
    }
    if (!check_pad(pad, console, controllers, error))
        return false;
    int bit = text_choose("button", name, names, error);
    if (bit < 0)
        return false;
    if (1 << bit & SNES_ONLY && console->family == FAMILY_GAME_BOY)
        return fail(error, "a Game Boy has no '%s' button", name);
    if (1 << bit & SNES_ONLY && controllers != CONTROLLERS_SNES)
        return fail(error, "'%s' needs an SNES pad: set controllers to \"snes\"", name);
    pads->held[pad - 1] |= (uint16_t)(1 << bit);
    return true;
}

bool buttons_parse(const char *text, const Console *console, Controllers controllers, Pads *pads,
                   GError **error) {
    *pads = (Pads){0};
    if (!text[strspn(text, " \t")])
        return true;
    for (const char *next = text;; next++) {
        size_t length = strcspn(next, "+");
        char name[LONGEST_NAME + 1] = "";
        memcpy(name, next, MIN(length, LONGEST_NAME));
        if (!*g_strstrip(name))
            return fail(error, "a button is missing beside a '+' in \"%s\"", text);
        if (!add_button(name, console, controllers, pads, error))
            return false;
        next += length;
        if (!*next)
            return true;
    }
}

char *buttons_describe(Pads pads) {
    static const Button order[] = {BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT,   BUTTON_RIGHT,
                                   BUTTON_A,  BUTTON_B,    BUTTON_X,      BUTTON_Y,
                                   BUTTON_L,  BUTTON_R,    BUTTON_SELECT, BUTTON_START};
    static const char *const pad_names[MAX_PADS] = {"", "p2.", "p3.", "p4."};
    GString *text = g_string_new(NULL);
    for (int pad = 0; pad < MAX_PADS; pad++)
        for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
            if (pads.held[pad] & order[i])
                g_string_append_printf(text, "%s%s%s", text->len ? "+" : "", pad_names[pad],
                                       names[g_bit_nth_lsf(order[i], -1)]);
    return g_string_free(text, FALSE);
}

uint16_t button_named(const char *name) {
    int bit = text_choose("button", name, names, NULL);
    return bit < 0 ? 0 : (uint16_t)(1 << bit);
}

uint16_t buttons_present(const Console *console, Controllers controllers, int pad) {
    enum { ALL = (BUTTON_R << 1) - 1 };
    if (!check_pad(pad + 1, console, controllers, NULL))
        return 0;
    return console->family == FAMILY_NES && controllers == CONTROLLERS_SNES ? ALL
                                                                            : ALL & ~SNES_ONLY;
}
