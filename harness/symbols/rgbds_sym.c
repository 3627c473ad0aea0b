/* The Game Boy's .sym format, as RGBDS specifies it: a location and a name on each line. */
#include "harness/symbols/table.h"

static bool parse_location(char *text, Address *address) {
    char *colon = strchr(text, ':');
    guint64 bank = 0;
    guint64 offset = 0;
    if (colon)
        *colon = '\0';
    /* This also turns away BOOT:, which is never a cartridge's code. */
    if (colon && !parse_digits(text, 16, INT16_MAX, &bank))
        return false;
    if (!parse_digits(colon ? colon + 1 : text, 16, UINT16_MAX, &offset))
        return false;
    /* A program linked without banks has bank 0 where the hardware has bank 1. */
    bool switchable =
        (offset >= 0x4000 && offset < 0x8000) || (offset >= 0xD000 && offset < 0xE000);
    bool in_any_bank = !colon || (bank == 0 && switchable);
    *address = (Address){(int16_t)(in_any_bank ? BANK_MAPPED : (int)bank), (uint16_t)offset};
    return true;
}

static bool is_name(const char *text) {
    static const char later[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_@#$.\\";
    return (g_ascii_isalpha(text[0]) || text[0] == '_') && !text[strspn(text, later)];
}

static LabelKind kind_of(const char *name) {
    /* SDCC lists the start and the length of each of its areas, and the bank of each function. */
    if (g_str_has_prefix(name, "s__") || g_str_has_prefix(name, "l__") ||
        g_str_has_prefix(name, "___bank_"))
        return LABEL_CONSTANT;
    return strchr(name, '.') ? LABEL_LOCAL : LABEL_GLOBAL;
}

bool read_rgbds_sym(Symbols *symbols, GPtrArray *lines) {
    bool has_content = false;
    bool in_labels = true;
    for (size_t i = 0; i < lines->len; i++) {
        char *line = lines->pdata[i];
        line[strcspn(line, ";")] = '\0';
        char *rest = NULL;
        char *location = strtok_r(line, " \t", &rest);
        if (!location)
            continue;
        has_content = true;
        /* WLA-DX adds sections whose lines only look like labels. */
        if (location[0] == '[')
            in_labels = strcmp(location, "[labels]") == 0;
        Label label = {.name = strtok_r(NULL, " \t", &rest)};
        if (in_labels && label.name && is_name(label.name) &&
            parse_location(location, &label.address)) {
            label.kind = kind_of(label.name);
            symbols_add_label(symbols, label);
        }
    }
    return !has_content || symbols->labels->len > 0;
}
