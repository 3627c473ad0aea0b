/* Text for people: numbers, suggestions, and strings that are safe to show. */
#pragma once

#include "harness/support/error.h"

#include <stdint.h>

typedef struct {
    char text[64];
} Phrase;

/* "1,702" */
Phrase text_number(uint64_t number);
/* "1 frame", "1,800 frames" */
Phrase text_count(uint64_t count, const char *noun);

/* For sorting an array of strings, byte by byte. */
int text_compare(const void *first, const void *second);

/* The candidate that `word` most likely misspells, or NULL. The list ends with NULL. */
const char *text_nearest(const char *word, const char *const *candidates);
/* Fails with "unknown button 'lft'; did you mean 'left'?", or with a list of the candidates. */
bool fail_unknown(GError **error, const char *what, const char *word,
                  const char *const *candidates);
/* The place of `word` in the list, in any case; or -1, after fail_unknown(). */
int text_choose(const char *what, const char *word, const char *const *candidates, GError **error);

/* A decimal whole number from `least` to `most`. */
bool text_to_number(const char *what, const char *text, uint32_t least, uint32_t most,
                    uint32_t *number, GError **error);

/* A new string of valid UTF-8, with \xNN for stray bytes and for any control character but
 * newline and tab: fit for a terminal, XML and JSON. A negative length means up to the NUL. */
char *text_printable(const char *bytes, gssize length);

/* A new string in UTF-8 without a byte order mark, however an editor saved it; NULL if not text. */
char *text_decode(GBytes *bytes);
/* Cuts the next line off a text, whatever ends it, and strips its spaces. NULL at the end. */
char *text_cut_line(char **text);

/* A new string that a shell takes as this one word; quoted only if it must be. */
char *text_shell_word(const char *word);
