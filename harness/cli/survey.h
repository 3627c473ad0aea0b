/* What `init` can tell about the game in the working folder, from its files alone. */
#pragma once

#include "harness/machine/rom.h"

typedef struct {
    Rom *rom;
    GPtrArray *other_roms; /* paths */
    bool has_symbols;
    char *distant_symbols; /* their file, if it would not be found without being named */
    uint32_t first_screen; /* frames until there is something to see; 0 if there never is */
} Survey;

/* Takes the ROM's path, or NULL to look for the likeliest. */
bool survey_take(Survey *survey, const char *rom_path, GError **error);
void survey_clear(Survey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)
