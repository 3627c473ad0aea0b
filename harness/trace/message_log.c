#include "harness/trace/message_log.h"

#include "harness/trace/bgb_text.h"

MessageLog *message_log_new(Core *core, const Console *console, const Symbols *symbols) {
    MessageLog *log = g_new(MessageLog, 1);
    *log =
        (MessageLog){core, console, symbols, .messages = messages_new(), .line = g_string_new("")};
    return log;
}

void message_log_free(MessageLog *log) {
    g_ptr_array_unref(log->messages);
    g_string_free(log->line, TRUE);
    g_free(log);
}

static void end_line(MessageLog *log) {
    g_string_truncate(log->line, LONGEST_MESSAGE);
    g_ptr_array_add(log->messages, message_new(log->line->str, log->line_frame, 0));
    g_string_truncate(log->line, 0);
    if (log->messages->len == 3 * MESSAGES_KEPT_AT_EACH_END)
        messages_trim(log->messages, MESSAGES_KEPT_AT_EACH_END);
}

static void count_clocks(MessageLog *log, uint64_t cycle) {
    enum { SPEED_SWITCH = 0xFF4D, DOUBLE_SPEED = 0x80 };
    /* The register reads $FF where there is none; where there is, only just before a switch. */
    uint8_t speed = peek_byte(log->core, BANK_MAPPED, SPEED_SWITCH);
    bool is_double = speed != 0xFF && speed & DOUBLE_SPEED;
    log->clock.total += (cycle - log->clock.cycle) * (is_double ? 1 : 2);
    log->clock.cycle = cycle;
}

void message_log_keep_time(MessageLog *log) {
    if (log->core && log->console->family == FAMILY_GAME_BOY)
        count_clocks(log, log->core->type->now(log->core).cycle);
}

/*  ld d,d
 *  jr end
 *  dw $6464, kind
 *  ...the text; or its address and bank; or nothing, with a format in HL and arguments at DE
 * end: */
enum { JR = 0x18, SIGNATURE = 0x6464, HEADER_SIZE = 4 };
enum { KIND_INLINE = 0x0000, KIND_POINTER = 0x0001, KIND_PRINTF = 0x0200 };

static char *text_pointed_at(Core *core, unsigned pointer) {
    uint16_t offset = peek_word(core, BANK_MAPPED, pointer);
    uint16_t bank = peek_word(core, BANK_MAPPED, pointer + 2);
    /* A program without banks gives 0 for everything. */
    return peek_text(core, bank && bank <= INT16_MAX ? bank : BANK_MAPPED, offset, LONGEST_MESSAGE);
}

static void take_game_boy_message(MessageLog *log, const Fact *fact) {
    Core *core = log->core;
    unsigned header = fact->pc.offset + 3U;
    unsigned body = header + HEADER_SIZE;
    int length = (int8_t)peek_byte(core, BANK_MAPPED, header - 1) - HEADER_SIZE;
    if (peek_byte(core, BANK_MAPPED, header - 2) != JR || length < 0 ||
        peek_word(core, BANK_MAPPED, header) != SIGNATURE)
        return;
    uint16_t kind = peek_word(core, BANK_MAPPED, header + 2);
    g_autofree char *text = NULL;
    if (kind == KIND_INLINE)
        text = peek_text(core, BANK_MAPPED, body, (size_t)length);
    else if (kind == KIND_POINTER)
        text = text_pointed_at(core, body);
    else if (kind == KIND_PRINTF)
        text = peek_text(core, BANK_MAPPED, (unsigned)peek_register(core, "hl"), LONGEST_MESSAGE);
    else
        return;

    count_clocks(log, fact->when.cycle);
    MessageScene scene = {core, log->symbols, fact->when, log->clock.total, &log->clock.mark};
    if (kind == KIND_PRINTF)
        gbdk_printf(core, text, (uint16_t)peek_register(core, "de"), log->line);
    else
        bgb_expand(&scene, text, log->line);
    if (g_str_has_suffix(log->line->str, "\n"))
        g_string_truncate(log->line, log->line->len - 1);
    end_line(log);
}

/* A zero ends a string, but is also what start-up code writes to every register in reach. */
static void take_nes_character(MessageLog *log, char character) {
    if (character == '\n' || (!character && log->line->len)) {
        end_line(log);
    } else if (character && character != '\r') {
        if (log->line->len == LONGEST_MESSAGE)
            end_line(log);
        g_string_append_c(log->line, character);
    }
}

void message_log_take(MessageLog *log, const Fact *fact) {
    if (!log->line->len)
        log->line_frame = fact->when.frame;
    if (log->console->family == FAMILY_NES)
        take_nes_character(log, (char)fact->byte.value);
    else
        take_game_boy_message(log, fact);
}

void message_log_copy(const MessageLog *log, guint from_each_end, GPtrArray *messages) {
    messages_copy(log->messages, messages);
    if (log->line->len)
        g_ptr_array_add(messages, message_new(log->line->str, log->line_frame, 0));
    messages_trim(messages, from_each_end);
}
