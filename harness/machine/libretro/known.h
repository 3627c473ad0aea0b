/* What each well-known core needs, to show the same pictures and start from the same state as a
 * built-in one. */
#pragma once

#include "cores/core.h"

#include <glib.h>

typedef struct {
    const char *key, *value;
} Setting;

typedef struct {
    const char *name;         /* as --core spells it */
    const char *library_name; /* as the core calls itself */
    Family family;
    const char *source; /* where users get it */

    const char *model_key;
    const char *models[MODEL_COUNT];
    Setting settings[12];
    StockFaults faults;

    bool keeps_its_colors;     /* they are already right, or we cannot tell what they mean */
    bool ignores_pal_emphasis; /* a PAL chip has the bits for red and green exchanged */
    bool blocks_opposites;     /* never lets a game see left with right, or up with down */
    bool needs_boot_rom;       /* or it plays a logo of its own */
    bool ends_frame_at_lcd_on;
    bool bounces_buttons;
    bool forgets_picture; /* after a state is loaded, a CGB repeats the wrong one */
    bool resets_a_frame_late;
    bool saves_flash_as_patch; /* game.ips, when it shuts down */
    bool exposes_clock; /* RETRO_MEMORY_RTC begins with the five registers, then the latched five */
    /* Replaces a memory in a state that was saved at power-on, if it is to be found there. */
    void (*put_in_state)(GByteArray *state, Memory memory, Span contents);
} KnownCore;

/* By either name. A core that we do not know gets an entry with no name and no needs. */
const KnownCore *known_core(const char *name);
/* Ends with NULL. */
const KnownCore *const *known_cores(void);
