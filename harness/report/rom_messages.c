#include "harness/report/rom_messages.h"

#include "harness/support/text.h"

enum { INDENT = 2 };

static const Message *message_at(const GPtrArray *messages, guint index) {
    return messages->pdata[index];
}

static gboolean printed_the_same(const void *first, const void *second) {
    const GPtrArray *one = ((const Run *)first)->messages;
    const GPtrArray *other = ((const Run *)second)->messages;
    bool same = one->len == other->len;
    for (guint i = 0; same && i < one->len; i++)
        same = g_str_equal(message_at(one, i)->text, message_at(other, i)->text);
    return same;
}

static guint count_repeats(const GPtrArray *messages, guint first) {
    guint end = first + 1;
    while (end < messages->len && !message_at(messages, end)->left_out_before &&
           g_str_equal(message_at(messages, end)->text, message_at(messages, first)->text))
        end++;
    return end - first;
}

static void print_messages(Terminal *terminal, const GPtrArray *messages) {
    for (guint i = 0, repeats; i < messages->len; i += repeats) {
        const Message *message = message_at(messages, i);
        repeats = count_repeats(messages, i);
        if (message->left_out_before)
            terminal_print(terminal, STYLE_DIM, "(%s left out)\n",
                           text_count(message->left_out_before, "message").text);
        /* With the frame before every line, none can pass for a line of ours. */
        g_auto(GStrv) lines = g_strsplit(*message->text ? message->text : " ", "\n", 0);
        for (char **line = lines; *line; line++) {
            terminal_print(terminal, STYLE_DIM, "frame %s: ", text_number(message->frame).text);
            terminal_print(terminal, STYLE_PLAIN, "%s", *line);
            if (repeats > 1 && !line[1])
                terminal_print(terminal, STYLE_DIM, " (%u times)", repeats);
            terminal_print(terminal, STYLE_PLAIN, "\n");
        }
    }
}

void print_rom_messages(Terminal *terminal, const Observations *observations, guint from_each_end) {
    GPtrArray *runs = observations->runs;
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        guint first = i;
        g_ptr_array_find_with_equal_func(runs, run, printed_the_same, &first);
        if (!run->messages->len || first < i)
            continue;
        terminal_print(terminal, STYLE_DIM, "the ROM printed%s%s:\n",
                       *run->combination ? ", with " : "", run->combination);
        terminal->indent += INDENT;
        g_autoptr(GPtrArray) excerpt = messages_new();
        messages_copy(run->messages, excerpt);
        messages_trim(excerpt, from_each_end);
        print_messages(terminal, excerpt);
        terminal->indent -= INDENT;
    }
}

void print_symbols_warnings(Terminal *terminal, const Observations *observations,
                            GPtrArray *shown) {
    for (guint i = 0; i < observations->runs->len; i++) {
        char *warning = ((Run *)observations->runs->pdata[i])->symbols_warning;
        if (!warning || g_ptr_array_find_with_equal_func(shown, warning, g_str_equal, NULL))
            continue;
        g_ptr_array_add(shown, warning);
        terminal_print(terminal, STYLE_YELLOW, "warning");
        terminal_print(terminal, STYLE_PLAIN, ": %s\n", warning);
    }
}
