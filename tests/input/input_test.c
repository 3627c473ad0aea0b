#include "harness/input/buttons.h"
#include "harness/input/pattern.h"

#include <criterion/criterion.h>

Test(buttons, are_named_in_any_case_on_any_pad) {
    Pads pads;
    cr_assert(buttons_parse(" Right + A+P4.select", console_for(MODEL_PAL), CONTROLLERS_FOUR_SCORE,
                            &pads, NULL));
    cr_assert_arr_eq(&pads, (&(Pads){{BUTTON_RIGHT | BUTTON_A, 0, 0, BUTTON_SELECT}}), sizeof pads);
}

Test(buttons, that_are_not_there_are_refused) {
    const struct {
        Model model;
        const char *text, *message;
    } cases[] = {{MODEL_DMG, "p2.a", "one pad"},   {MODEL_CGB, "x", "no 'x' button"},
                 {MODEL_NTSC, "l", "SNES pad"},    {MODEL_NTSC, "p3.a", "Four Score"},
                 {MODEL_NTSC, "p0.a", "p1 to p4"}, {MODEL_DMG, "a+", "missing"},
                 {MODEL_DMG, "strat", "'start'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        Pads pads;
        cr_assert_not(buttons_parse(cases[i].text, console_for(cases[i].model),
                                    CONTROLLERS_STANDARD, &pads, &error));
        cr_assert_not_null(strstr(error->message, cases[i].message), "%s", error->message);
    }
}

Test(pattern, could_be_played_by_hand_and_never_moves_while_paused) {
    enum { ACROSS = BUTTON_LEFT | BUTTON_RIGHT, ALONG = BUTTON_UP | BUTTON_DOWN };
    unsigned previous = 0;
    unsigned ever = 0;
    bool paused = false;
    for (uint32_t frame = 0; frame < 10000; frame++) {
        unsigned held = pattern_pads(frame).held[0];
        paused ^= (held & ~previous & BUTTON_START) != 0;
        cr_assert((held & ACROSS) != ACROSS && (held & ALONG) != ALONG);
        cr_assert_not(paused && held & (ACROSS | ALONG));
        ever |= previous = held;
    }
    cr_assert_eq(ever, ACROSS | ALONG | BUTTON_A | BUTTON_B | BUTTON_START);
}
