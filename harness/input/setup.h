/* The console that an input was made on, and so replays on. */
#pragma once

#include "cores/console.h"

/* Each is an interned value of the setting of that name, or NULL where the input does not say. */
typedef struct {
    const char *model, *ram, *controllers;
} InputSetup;

/* From a movie's header, or from comments such as "-- model: cgb" at the top of a script. A file
 * that cannot be read says nothing: playing it will tell why. */
InputSetup input_setup_read(const char *path);
