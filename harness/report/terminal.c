#include "harness/report/terminal.h"

#include "harness/support/text.h"

#include <string.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL = G_USEC_PER_SEC / 10, BAR_WIDTH = 20 };

Terminal terminal_open(FILE *stream, ColourChoice colour) {
    bool is_live = isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    const char *no_colour = g_getenv("NO_COLOR");
    bool wants_colour = is_live && !(no_colour && *no_colour);
    return (Terminal){.stream = stream,
                      .has_colour = colour == COLOUR_AUTO ? wants_colour : colour == COLOUR_ALWAYS,
                      .is_live = is_live,
                      .progress_due = g_get_monotonic_time() + PROGRESS_INTERVAL};
}

void terminal_end_progress(Terminal *terminal) {
    if (!terminal->shows_progress)
        return;
    (void)fputs("\r\033[K", terminal->stream);
    (void)fflush(terminal->stream);
    terminal->shows_progress = false;
    terminal->progress_due = 0;
}

static void put_piece(Terminal *terminal, Style style, const char *text, int length) {
    static const char *const codes[] = {[STYLE_BOLD] = "1",
                                        [STYLE_DIM] = "2",
                                        [STYLE_RED] = "1;31",
                                        [STYLE_YELLOW] = "1;33",
                                        [STYLE_GREEN] = "32"};
    if (!terminal->mid_line)
        (void)fprintf(terminal->stream, "%*s", terminal->indent, "");
    terminal->mid_line = true;
    if (terminal->has_colour && style != STYLE_PLAIN)
        (void)fprintf(terminal->stream, "\033[%sm%.*s\033[0m", codes[style], length, text);
    else
        (void)fprintf(terminal->stream, "%.*s", length, text);
}

void terminal_print(Terminal *terminal, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_printable(raw, -1);

    terminal_end_progress(terminal);
    for (const char *next = text; *next;) {
        size_t length = strcspn(next, "\n");
        if (length)
            put_piece(terminal, style, next, (int)length);
        next += length;
        if (*next) {
            (void)fputc(*next++, terminal->stream);
            terminal->mid_line = false;
        }
    }
}

void terminal_progress(Terminal *terminal, uint64_t done, uint64_t total, const char *noun) {
    if (!terminal->is_live || g_get_monotonic_time() < terminal->progress_due)
        return;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, ' ', BAR_WIDTH);
    memset(bar, '=', (size_t)(done * BAR_WIDTH / total));
    (void)fprintf(terminal->stream, "\r[%s] %s of %s\033[K", bar, text_number(done).text,
                  text_count(total, noun).text);
    (void)fflush(terminal->stream);
    terminal->shows_progress = true;
    terminal->progress_due = g_get_monotonic_time() + PROGRESS_INTERVAL;
}
