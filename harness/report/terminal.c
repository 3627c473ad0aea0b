#include "harness/report/terminal.h"

#include "harness/support/text.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL = G_USEC_PER_SEC / 10, BAR_WIDTH = 20, HANGING_INDENT = 2 };

Terminal terminal_open(FILE *stream, ColourChoice colour) {
    bool is_live = isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    const char *no_colour = g_getenv("NO_COLOR");
    bool wants_colour = is_live && !(no_colour && *no_colour);
    struct winsize size = {0};
    if (is_live)
        ioctl(fileno(stream), TIOCGWINSZ, &size);
    return (Terminal){.stream = stream,
                      .width = size.ws_col,
                      .has_colour = colour == COLOUR_AUTO ? wants_colour : colour == COLOUR_ALWAYS,
                      .is_live = is_live,
                      .is_github_log = g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0,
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

static void put(Terminal *terminal, const char *bytes, int count) {
    if (terminal->text)
        g_string_append_len(terminal->text, bytes, count);
    else
        (void)fwrite(bytes, 1, (size_t)count, terminal->stream);
}

static void start_line(Terminal *terminal, int indent) {
    for (int i = 0; i < indent; i++)
        put(terminal, " ", 1);
    terminal->column = indent;
}

/* Puts out the spaces at the start of the text and the word after them; returns what is left. */
static const char *put_word(Terminal *terminal, const char *text) {
    int spaces = (int)strspn(text, " ");
    int length = (int)strcspn(text + spaces, " \n");
    int letters = (int)g_utf8_strlen(text + spaces, length);
    if (!terminal->column) {
        start_line(terminal, terminal->indent);
    } else if (terminal->width && spaces && terminal->column + spaces + letters > terminal->width) {
        put(terminal, "\n", 1);
        start_line(terminal, terminal->indent + HANGING_INDENT);
        text += spaces;
        spaces = 0;
    }
    put(terminal, text, spaces + length);
    terminal->column += spaces + letters;
    return text + spaces + length;
}

static const char *put_line(Terminal *terminal, Style style, const char *text) {
    static const char *const codes[] = {[STYLE_BOLD] = "1",
                                        [STYLE_DIM] = "2",
                                        [STYLE_RED] = "1;31",
                                        [STYLE_YELLOW] = "1;33",
                                        [STYLE_GREEN] = "32"};
    bool is_styled = terminal->has_colour && style != STYLE_PLAIN;
    if (is_styled)
        (void)fprintf(terminal->stream, "\033[%sm", codes[style]);
    while (*text && *text != '\n')
        text = put_word(terminal, text);
    if (is_styled)
        (void)fputs("\033[0m", terminal->stream);
    return text;
}

/* GitHub obeys "::" at the start of a line, after any spaces, and "##[" anywhere. */
static void disarm_workflow_commands(GString *text) {
    g_string_replace(text, "##[", "#\\x23[", 0);
    for (gsize at = 0; at < text->len; at += strcspn(text->str + at, "\n") + 1) {
        at += strspn(text->str + at, " \t");
        if (g_str_has_prefix(text->str + at, "::"))
            g_string_insert(g_string_erase(text, (gssize)at, 1), (gssize)at, "\\x3A");
    }
}

void terminal_print(Terminal *terminal, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(raw, -1);
    g_autoptr(GString) text = g_string_new(printable);

    if (terminal->is_github_log)
        disarm_workflow_commands(text);
    terminal_end_progress(terminal);
    for (const char *next = text->str; *next;) {
        if (*next != '\n') {
            next = put_line(terminal, style, next);
        } else {
            put(terminal, next++, 1);
            terminal->column = 0;
        }
    }
}

void terminal_status(Terminal *terminal, const char *line) {
    if (!terminal->is_live)
        return;
    (void)fprintf(terminal->stream, "\r%s\033[K", line);
    (void)fflush(terminal->stream);
    terminal->shows_progress = true;
}

void terminal_progress(Terminal *terminal, uint64_t done, uint64_t total, const char *noun) {
    if (!terminal->is_live || g_get_monotonic_time() < terminal->progress_due)
        return;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, ' ', BAR_WIDTH);
    memset(bar, '=', (size_t)(done * BAR_WIDTH / total));
    g_autofree char *line =
        g_strdup_printf("[%s] %s of %s", bar, text_number(done).text, text_count(total, noun).text);
    terminal_status(terminal, line);
    terminal->progress_due = g_get_monotonic_time() + PROGRESS_INTERVAL;
}
