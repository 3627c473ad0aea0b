/* Whether two sounds would be heard as one.
 *
 * Any change to a game's code moves its notes by a few cycles, and with that every sample. So what
 * is compared is how strong each pitch is, in each ear, from moment to moment. */
#pragma once

#include <glib.h>

enum { DEFAULT_SOUND_TOLERANCE = 5 };

/* Takes two WAV files that decode, and a percentage by which their spectra may differ. Returns NULL
 * if they match, or else a new string: "it differs from 0.35 s on, by up to 80%". */
char *sound_difference(GBytes *expected_wav, GBytes *actual_wav, int tolerance);
