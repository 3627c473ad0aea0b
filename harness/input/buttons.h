/* Buttons by name. */
#pragma once

#include "cores/console.h"
#include "harness/support/error.h"

/* Takes "right+a", "p2.left" and "", in any case. Fails on a pad or a button that is not there. */
bool buttons_parse(const char *text, const Console *console, Controllers controllers, Pads *pads,
                   GError **error);

/* The text that parses to these buttons, directions first. Newly allocated. */
char *buttons_describe(Pads pads);
/* 0 if there is no such button. */
uint16_t button_named(const char *name);
/* All the buttons that a pad has; none if it is not plugged in. Pads count from 0. */
uint16_t buttons_present(const Console *console, Controllers controllers, int pad);
