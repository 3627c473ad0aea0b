/* What SDCC's linker lists, in a .noi or a .map file: every global name and its value, whether
 * that is an address or not. */
#include "harness/symbols/readers.h"

enum { LARGEST_VALUE = 0x1FFFFFF, LARGEST_BANK = 0x1FF, NARROW_NAME = 9 };

Address sdcc_address(const Symbols *symbols, uint32_t value) {
    int16_t bank = (int16_t)(value >> 16 & LARGEST_BANK);
    uint16_t offset = (uint16_t)value;
    if (symbols->family == FAMILY_GAME_BOY)
        return game_boy_address(bank, offset);
    /* GBDK's NES programs switch $8000-$BFFF and nothing else. */
    bool switchable = has_rom_banks(symbols) && offset >= 0x8000 && offset < 0xC000;
    return (Address){(int16_t)(switchable ? bank : BANK_MAPPED), offset};
}

static bool has_small_letters(const char *text) {
    return strpbrk(text, G_CSET_a_2_z) != NULL;
}

/* "s__CODE" is where an area starts, and "l__CODE" is its length. */
static bool describes_area(const char *name, char letter) {
    return name[0] == letter && name[1] == '_' && (name[2] == '_' || g_ascii_isupper(name[2]));
}

static bool is_constant(const Symbols *symbols, SdccName entry) {
    const char *name = entry.name;
    bool is_bank = g_str_has_prefix(name, "___bank_") ||
                   (g_str_has_prefix(name, "b_") && entry.value <= LARGEST_BANK);
    bool is_mapper_register =
        g_str_has_prefix(name, "_r") && !has_small_letters(name + 2) && entry.value % 0x1000 == 0;
    /* Nothing that has a name is linked over the Game Boy's first restart vectors. */
    bool is_too_low = symbols->family == FAMILY_GAME_BOY && entry.value < 0x20;
    return describes_area(name, 's') || describes_area(name, 'l') || is_bank ||
           is_mapper_register || is_too_low || g_str_has_prefix(name, "___func_") ||
           (name[0] != '_' && !has_small_letters(name));
}

typedef struct {
    uint32_t start, size;
} Area;

static GArray *find_areas(const GArray *names) {
    g_autoptr(GHashTable) lengths = g_hash_table_new(g_str_hash, g_str_equal);
    const SdccName *entries = (const SdccName *)names->data;
    for (size_t i = 0; i < names->len; i++)
        if (describes_area(entries[i].name, 'l'))
            g_hash_table_insert(lengths, (char *)entries[i].name + 1, (void *)&entries[i]);
    GArray *areas = g_array_new(false, false, sizeof(Area));
    for (size_t i = 0; i < names->len; i++) {
        /* Areas at fixed addresses are all listed as starting at 0. */
        if (!describes_area(entries[i].name, 's') || entries[i].value == 0)
            continue;
        const SdccName *length = g_hash_table_lookup(lengths, entries[i].name + 1);
        if (length)
            g_array_append_vals(areas, &(Area){entries[i].value, length->value}, 1);
    }
    return areas;
}

static uint32_t room_at(const GArray *areas, uint32_t value) {
    uint32_t room = 0;
    for (size_t i = 0; i < areas->len; i++) {
        Area area = g_array_index(areas, Area, i);
        if (value - area.start < area.size)
            room = MAX(room, area.start + area.size - value);
    }
    return room;
}

void sdcc_add_names(Symbols *symbols, const GArray *names) {
    g_autoptr(GArray) areas = find_areas(names);
    for (size_t i = 0; i < names->len; i++) {
        SdccName entry = g_array_index(names, SdccName, i);
        /* Names with a dollar sign are debugging records, which the .cdb file has in full. */
        if (strchr(entry.name, '$') || entry.value > LARGEST_VALUE)
            continue;
        symbols_add_label(
            symbols, (Label){.name = entry.name,
                             .address = sdcc_address(symbols, entry.value),
                             .kind = is_constant(symbols, entry) ? LABEL_CONSTANT : LABEL_GLOBAL,
                             /* Shortened names no longer tell the areas apart. */
                             .room = symbols->names_cut_at ? 0 : room_at(areas, entry.value)});
    }
}

static void collect(GArray *names, const char *name, const char *digits) {
    guint64 value = 0;
    if (name && digits && parse_digits(digits, 16, UINT32_MAX, &value))
        g_array_append_vals(names, &(SdccName){name, (uint32_t)value}, 1);
}

/* "DEF _main 0x151C" */
bool read_sdcc_noi(Symbols *symbols, GPtrArray *lines) {
    g_autoptr(GArray) names = sdcc_names_new();
    for (size_t i = 0; i < lines->len; i++) {
        char *rest = NULL;
        const char *command = strtok_r(lines->pdata[i], " \t", &rest);
        const char *name = strtok_r(NULL, " \t", &rest);
        const char *value = strtok_r(NULL, " \t", &rest);
        if (value && strcmp(command, "DEF") == 0 && g_ascii_strncasecmp(value, "0x", 2) == 0)
            collect(names, name, value + 2);
    }
    sdcc_add_names(symbols, names);
    return names->len > 0;
}

/* "0000151C  _main  module"; or, in a narrow map, three values and names with bars between. */
static void read_map_line(GArray *names, char *line) {
    char *columns = NULL;
    for (char *cell = strtok_r(line, "|", &columns); cell; cell = strtok_r(NULL, "|", &columns)) {
        char *rest = NULL;
        const char *value = strtok_r(cell, " \t", &rest);
        /* Some ports put the address space first, as in "C:". */
        if (value && g_str_has_suffix(value, ":"))
            value = strtok_r(NULL, " \t", &rest);
        if (value && g_ascii_isdigit(value[0]))
            collect(names, strtok_r(NULL, " \t", &rest), value);
    }
}

bool read_sdcc_map(Symbols *symbols, GPtrArray *lines) {
    g_autoptr(GArray) names = sdcc_names_new();
    bool in_listing = false;
    for (size_t i = 0; i < lines->len; i++) {
        char *line = lines->pdata[i];
        if (g_str_has_prefix(line, "Value") && strstr(line, "Global")) {
            in_listing = true;
            if (!strstr(line, "Module"))
                symbols->names_cut_at = NARROW_NAME;
        } else if (g_str_has_prefix(line, "Files Linked")) {
            break;
        } else if (in_listing) {
            read_map_line(names, line);
        }
    }
    sdcc_add_names(symbols, names);
    return names->len > 0;
}
