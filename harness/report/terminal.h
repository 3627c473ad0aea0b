/* Where reports for people go: with colour and a progress line on a terminal, else plain text. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_YELLOW, STYLE_GREEN } Style;
typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    FILE *stream;
    GString *text; /* if there is one, it takes the place of the stream */
    bool has_colour, is_live, is_github_log;
    int indent; /* of every line from now on */
    int width;  /* at which lines are wrapped between words; 0 for never */
    int column;
    bool shows_progress;
    gint64 progress_due;
} Terminal;

Terminal terminal_open(FILE *stream, ColourChoice colour);

/* Control characters in the text are spelt out, and never obeyed. */
void terminal_print(Terminal *terminal, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Shows a line until the next print, if somebody is watching. */
void terminal_status(Terminal *terminal, const char *line);
/* Shows a line such as "12 of 40 tests" until the next print. */
void terminal_progress(Terminal *terminal, uint64_t done, uint64_t total, const char *noun);
void terminal_end_progress(Terminal *terminal);
