/* Writes frames of input as the short Lua that a person would: game:hold("right+a", 12). */
#pragma once

#include "harness/input/frame.h"

#include <glib.h>

/* What the numbers count: all frames, or those on which the game read the pad. */
typedef enum { TIMING_FRAMES, TIMING_READS } Timing;

/* Appends lines that play exactly these frames, each line after `indent`. */
void lua_write_frames(GString *lua, const InputFrame *frames, size_t count, Timing timing,
                      const char *indent);

/* Appends a string literal. */
void lua_write_string(GString *lua, const char *text);
