/* The Game Boy's .sym format, as RGBDS specifies it: a location and a name on each line. */
#include "harness/symbols/readers.h"

static bool parse_location(char *text, int *bank, uint16_t *offset) {
    char *colon = strchr(text, ':');
    guint64 numbers[2] = {0};
    if (colon)
        *colon = '\0';
    /* This also turns away BOOT:, which is never a cartridge's code. */
    if (colon && !parse_digits(text, 16, INT16_MAX, &numbers[0]))
        return false;
    if (!parse_digits(colon ? colon + 1 : text, 16, UINT16_MAX, &numbers[1]))
        return false;
    *bank = colon ? (int)numbers[0] : BANK_MAPPED;
    *offset = (uint16_t)numbers[1];
    return true;
}

Address game_boy_address(int bank, uint16_t offset) {
    /* A program linked without banks has bank 0 where the hardware has bank 1. */
    bool switchable =
        (offset >= 0x4000 && offset < 0x8000) || (offset >= 0xD000 && offset < 0xE000);
    return (Address){(int16_t)(bank == 0 && switchable ? BANK_MAPPED : bank), offset};
}

static bool is_name(const char *text) {
    static const char later[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_@#$.\\";
    return (g_ascii_isalpha(text[0]) || text[0] == '_') && !text[strspn(text, later)];
}

/* SDCC's makebin writes this format too, with all that is in the .noi file. */
static bool is_from_sdcc(const GPtrArray *lines) {
    for (size_t i = 0; i < lines->len; i++)
        if (g_str_has_suffix(lines->pdata[i], " l__DATA"))
            return true;
    return false;
}

bool read_rgbds_sym(Symbols *symbols, GPtrArray *lines) {
    /* The listings of SDCC's assembler and linker have lines that look like ours. */
    if (g_str_has_prefix(lines->pdata[0], "ASxxxx") || g_str_has_prefix(lines->pdata[0], "Area "))
        return false;
    g_autoptr(GArray) sdcc_names = is_from_sdcc(lines) ? sdcc_names_new() : NULL;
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
        const char *name = strtok_r(NULL, " \t", &rest);
        int bank;
        uint16_t offset;
        if (!in_labels || !name || !parse_location(location, &bank, &offset))
            continue;
        if (sdcc_names && bank != BANK_MAPPED)
            g_array_append_vals(sdcc_names, &(SdccName){name, (uint32_t)bank << 16 | offset}, 1);
        else if (is_name(name))
            symbols_add_label(symbols,
                              (Label){.name = name,
                                      .address = game_boy_address(bank, offset),
                                      .kind = strchr(name, '.') ? LABEL_LOCAL : LABEL_GLOBAL});
    }
    if (sdcc_names)
        sdcc_add_names(symbols, sdcc_names);
    return !has_content || symbols->labels->len > 0;
}
