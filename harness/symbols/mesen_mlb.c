/* Mesen's labels: "NesPrgRom:003F:Init:comment" or "R:0200-02FF:sprites". The number counts from
 * the start of that memory, and is no address of the CPU. */
#include "harness/symbols/readers.h"

typedef struct {
    Family family;
    const char *names[3]; /* as Mesen 2 and its forerunners spell it */
    bool is_rom;
    uint16_t base;
    uint16_t bank_size; /* 0 if it has no banks */
    bool fixes_first_bank;
} Space;

static const Space spaces[] = {
    {FAMILY_NES, {"NesPrgRom", "P"}, .is_rom = true},
    {FAMILY_NES, {"NesInternalRam", "R"}, .base = 0},
    {FAMILY_NES, {"NesMemory", "G"}, .base = 0},
    {FAMILY_NES, {"NesSaveRam", "S"}, .base = 0x6000, .bank_size = 0x2000},
    {FAMILY_NES, {"NesWorkRam", "W"}, .base = 0x6000, .bank_size = 0x2000},
    {FAMILY_GAME_BOY, {"GbPrgRom", "GBPRG"}, .bank_size = 0x4000, .fixes_first_bank = true},
    {FAMILY_GAME_BOY, {"GbWorkRam", "GBWRAM"}, false, 0xC000, 0x1000, true},
    {FAMILY_GAME_BOY, {"GbCartRam", "GBSRAM"}, .base = 0xA000, .bank_size = 0x2000},
    {FAMILY_GAME_BOY, {"GbHighRam", "GBHRAM"}, .base = 0xFF80},
    {FAMILY_GAME_BOY, {"GameboyMemory", "GBREG"}, .base = 0},
};

static const Space *space_named(Family family, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (spaces[i].family == family && g_strv_contains(spaces[i].names, name))
            return &spaces[i];
    return NULL;
}

enum { JSR = 0x20, JMP = 0x4C, MAX_WINDOWS = 8 };

/* The file does not say where an NES bank is switched in. Its own jumps do: they lead to its
 * labels. Without any, the last banks are taken to be at the top, and the others at $8000. */
static uint16_t window_of(const Symbols *symbols, size_t bank, const bool *is_labelled) {
    size_t size = MIN(symbols->bank_size, ROM_WINDOW);
    size_t start = bank * size;
    size_t left = symbols->program_size - start;
    bool at_top = !has_rom_banks(symbols) || left <= MAX(size, 0x4000);
    size_t best = at_top ? (ROM_WINDOW - MAX(left, size)) / size : start % 0x4000 / size;
    unsigned votes[MAX_WINDOWS] = {0};
    const uint8_t *code = symbols->program + start;
    for (size_t i = 0; i + 2 < MIN(size, left) && symbols->program_size != ROM_WINDOW; i++) {
        size_t target = code[i + 1] | (size_t)code[i + 2] << 8;
        if ((code[i] == JSR || code[i] == JMP) && target >= ROM_WINDOW && target % size < left &&
            is_labelled[start + target % size])
            votes[(target - ROM_WINDOW) / size % MAX_WINDOWS]++;
    }
    for (size_t window = 0; window < MAX_WINDOWS; window++)
        if (votes[window] > votes[best % MAX_WINDOWS])
            best = window;
    return (uint16_t)(ROM_WINDOW + best * size);
}

typedef struct {
    const Space *space;
    const char *name;
    size_t offset;
    uint32_t size;
} Entry;

static Address address_of(const Entry *entry) {
    const Space *space = entry->space;
    if (!space->bank_size)
        return (Address){BANK_MAPPED, (uint16_t)(space->base + entry->offset)};
    size_t bank = entry->offset / space->bank_size;
    size_t window = space->base + (space->fixes_first_bank && bank ? space->bank_size : 0U);
    return (Address){(int16_t)bank, (uint16_t)(window + entry->offset % space->bank_size)};
}

static void add_entries(Symbols *symbols, const GArray *entries) {
    size_t bank_size = MIN(symbols->bank_size, ROM_WINDOW);
    g_autofree bool *is_labelled = g_new0(bool, symbols->program_size + 1);
    g_autofree uint16_t *windows = g_new0(uint16_t, symbols->program_size / bank_size + 1);
    for (size_t i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->space->is_rom && entry->offset < symbols->program_size)
            is_labelled[entry->offset] = true;
    }
    for (size_t i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        Label label = {.name = entry->name, .address = address_of(entry), .room = entry->size};
        size_t bank = entry->offset / bank_size;
        if (entry->space->is_rom) {
            bool exists = entry->offset < symbols->program_size;
            if (exists && !windows[bank])
                windows[bank] = window_of(symbols, bank, is_labelled);
            size_t window = exists ? windows[bank] : ROM_WINDOW;
            label.address =
                (Address){(int16_t)bank, (uint16_t)(window + entry->offset % bank_size)};
        }
        /* Assemblers put their equates among the CPU's addresses. */
        if (label.address.bank == BANK_MAPPED && is_in_rom(symbols, label.address))
            label.kind = LABEL_CONSTANT;
        else if (!entry->size)
            label.kind = kind_by_spelling(symbols, label.name, label.address);
        symbols_add_label(symbols, label);
    }
}

static bool parse_range(char *text, Entry *entry) {
    enum { LARGEST_OFFSET = 0x3FFFFFF };
    char *dash = strchr(text, '-');
    guint64 first = 0;
    guint64 last = 0;
    if (dash)
        *dash = '\0';
    if (!parse_digits(text, 16, LARGEST_OFFSET, &first) ||
        (dash && (!parse_digits(dash + 1, 16, LARGEST_OFFSET, &last) || last < first)))
        return false;
    entry->offset = first;
    entry->size = dash ? (uint32_t)(last - first + 1) : 0;
    return true;
}

bool read_mesen_mlb(Symbols *symbols, GPtrArray *lines) {
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    bool recognised = false;
    for (size_t i = 0; i < lines->len; i++) {
        char *range = strchr(lines->pdata[i], ':');
        char *name = range ? strchr(range + 1, ':') : NULL;
        if (!name)
            continue;
        *range++ = *name++ = '\0';
        name[strcspn(name, ":")] = '\0';
        Entry entry = {.space = space_named(symbols->family, lines->pdata[i]), .name = name};
        if (!entry.space || !parse_range(range, &entry))
            continue;
        recognised = true;
        if (*name)
            g_array_append_val(entries, entry);
    }
    add_entries(symbols, entries);
    return recognised;
}
