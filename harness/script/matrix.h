/* Goes through the combinations of model, core and RAM that the settings list.
 *
 * Only running a test shows which lists matter to it: it may pin the model, or boot nothing. So
 * each run notes the lists that it consulted, and a combination that would repeat it is passed
 * over. */
#pragma once

#include "harness/machine/machine.h"
#include "harness/script/settings.h"

typedef struct {
    guint index[AXIS_COUNT];
    bool consulted[AXIS_COUNT];
    bool does_not_fit; /* a ROM was booted that is not for this model or core */
} Combination;

typedef struct {
    const Settings *settings;
    GArray *done; /* of Combination */
    guint next;
} Matrix;

Matrix matrix_start(const Settings *settings);
void matrix_clear(Matrix *matrix);
/* Valid until the next call; NULL at the end. */
Combination *matrix_next(Matrix *matrix);

/* Sets the model, the core and the RAM. Fails if they do not fit the ROM. */
bool combination_choose(Combination *combination, const Settings *settings, const Rom *rom,
                        MachineOptions *options, GError **error);
/* The name of its RAM fill. */
const char *combination_ram(Combination *combination, const Settings *settings);
/* "dmg, sameboy, ram zero", from the settings that are lists. Newly allocated. */
char *combination_describe(const Combination *combination, const Settings *settings,
                           bool only_consulted);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, matrix_clear)
