/* Finds never-written bytes that decide the colour of a pixel on the screen. */
#include "cores/nes/ppu/parts.h"

#include <string.h>

enum { SPRITE_PALETTES = 4, PATTERN_SIZE = 16, ALL_PALETTES = 4 };

/* The pixels of a tile that are in view: a stretch of rows, and the same columns in each. */
typedef struct {
    unsigned first_row, rows;
    uint8_t columns;
} View;

/* For each kind of shown junk, the mark of the first byte found. */
typedef struct {
    Mark marks[JUNK_SHOWN_PALETTE + 1];
    bool any;
} Findings;

static Mark mark_of(const Nes *nes, const uint8_t *byte) {
    int index = nes_ram_index(nes, byte);
    return index == NOT_RAM ? 0 : nes->state.marks[index];
}

static bool page_has_junk(const Nes *nes, unsigned address) {
    int index = nes_ram_index(nes, video_byte(nes, address));
    return index != NOT_RAM && nes->state.junk_in_page[index / VIDEO_PAGE_SIZE];
}

static unsigned color_index(unsigned palette, unsigned color) {
    return PALETTE_START + (color ? 4 * palette + color : 0);
}

static bool looks_different(const Nes *nes, unsigned index, unsigned other) {
    const NesState *state = &nes->state;
    return index != other &&
           (state->marks[index] || state->marks[other] ||
            nes->rgb[state->ram[index] & 0x3F] != nes->rgb[state->ram[other] & 0x3F]);
}

/* Whether it matters which pixels are drawn in a palette. It does not during a fade to black. */
static bool has_contrast(const Nes *nes, unsigned palette) {
    for (unsigned color = 1; color < 4; color++)
        if (looks_different(nes, color_index(palette, color), PALETTE_START))
            return true;
    return false;
}

static bool any_has_contrast(const Nes *nes, unsigned first_palette, unsigned count) {
    for (unsigned palette = first_palette; palette < first_palette + count; palette++)
        if (has_contrast(nes, palette))
            return true;
    return false;
}

/* Whether it matters which of a layer's palettes some colours, one bit each, are taken from. */
static bool palettes_differ(const Nes *nes, unsigned palette, unsigned colors) {
    for (unsigned color = 1; color < 4; color++)
        for (unsigned other = 1; colors >> color & 1 && other < ALL_PALETTES; other++)
            if (looks_different(nes, color_index(palette, color),
                                color_index(palette ^ other, color)))
                return true;
    return false;
}

static void find(const Nes *nes, Findings *findings, JunkEffect effect, Mark mark) {
    if (mark && !findings->marks[effect] && !(nes->state.ppu.junk_reported >> effect & 1)) {
        findings->marks[effect] = mark;
        findings->any = true;
    }
}

static void report(Nes *nes, const Findings *findings) {
    for (JunkEffect effect = JUNK_SHOWN_SPRITE; effect <= JUNK_SHOWN_PALETTE; effect++)
        if (findings->marks[effect]) {
            nes->state.ppu.junk_reported |= 1 << effect;
            nes_report_junk(nes, effect, findings->marks[effect], nes_line_moment(nes));
        }
}

static Mark junk_in_pattern(const Nes *nes, const uint8_t *pattern, View view) {
    int index = nes_ram_index(nes, pattern);
    if (index == NOT_RAM)
        return 0;
    const Mark *marks = &nes->state.marks[index];
    static const Mark clean[PATTERN_SIZE];
    if (memcmp(marks, clean, sizeof clean) == 0)
        return 0;
    for (unsigned row = view.first_row; row < view.first_row + view.rows; row++)
        if (marks[row] | marks[row + 8])
            return marks[row] ? marks[row] : marks[row + 8];
    return 0;
}

/* A bit for each of the four colours that occurs. */
static unsigned colors_in(const uint8_t *pattern, View view) {
    uint8_t rows_in_view[8] = {0};
    memset(rows_in_view + view.first_row, view.columns, view.rows);
    uint64_t low, high, pixels;
    memcpy(&pixels, rows_in_view, sizeof pixels);
    memcpy(&low, pattern, sizeof low);
    memcpy(&high, pattern + 8, sizeof high);
    return (pixels & ~low & ~high ? 1 : 0) | (pixels & low & ~high ? 2 : 0) |
           (pixels & ~low & high ? 4 : 0) | (pixels & low & high ? 8 : 0);
}

static void check_colors(const Nes *nes, Findings *findings, unsigned palette, unsigned colors) {
    for (unsigned color = 0; color < 4; color++)
        if (colors >> color & 1)
            find(nes, findings, JUNK_SHOWN_PALETTE, nes->state.marks[color_index(palette, color)]);
}

/* A junk tile number hides what else is wrong, since the tile it names is only one of many. */
static void check_cell(const Nes *nes, Findings *findings, unsigned scroll, View view) {
    const uint8_t *tile = video_byte(nes, nametable_address(scroll));
    const uint8_t *attributes = video_byte(nes, attribute_address(scroll));
    Mark tile_mark = mark_of(nes, tile), attribute_mark = mark_of(nes, attributes);
    unsigned palette = palette_in(*attributes, scroll);
    const uint8_t *pattern = video_byte(nes, tile_address(&nes->state.ppu, *tile));
    Mark pattern_mark = tile_mark ? 0 : junk_in_pattern(nes, pattern, view);

    if (tile_mark || pattern_mark) {
        if (attribute_mark ? any_has_contrast(nes, 0, ALL_PALETTES) : has_contrast(nes, palette))
            find(nes, findings, tile_mark ? JUNK_SHOWN_MAP : JUNK_SHOWN_TILE,
                 tile_mark | pattern_mark);
    } else if (!attribute_mark) {
        check_colors(nes, findings, palette, colors_in(pattern, view));
    } else if (palettes_differ(nes, palette, colors_in(pattern, view))) {
        find(nes, findings, JUNK_SHOWN_MAP, attribute_mark);
    }
}

static Findings check_row(const Nes *nes, unsigned scroll, unsigned first_row, unsigned rows) {
    const NesPpu *ppu = &nes->state.ppu;
    Findings findings = {0};
    unsigned first = ppu->mask & MASK_LEFT_BACKGROUND ? 0 : 1, last = SCREEN_WIDTH / 8;
    for (unsigned column = first; column <= last; column++) {
        uint8_t scrolled_in = 0xFF >> ppu->fine_x;
        uint8_t columns = column == first ? scrolled_in : column == last ? ~scrolled_in : 0xFF;
        if (columns)
            check_cell(nes, &findings, scrolled_right(scroll, column),
                       (View){first_row, rows, columns});
    }
    return findings;
}

static bool is_sought(const Nes *nes, JunkEffect effect) {
    return !(nes->state.ppu.junk_reported >> effect & 1);
}

static bool colors_have_junk(const Nes *nes, unsigned first_palette) {
    Mark marks = 0;
    for (unsigned i = 0; i < 4 * ALL_PALETTES; i++)
        marks |= nes->state.marks[color_index(first_palette + i / 4, i % 4)];
    return marks;
}

static bool table_has_junk(const Nes *nes, unsigned address) {
    bool has_junk = false;
    for (unsigned page = 0; page < A12; page += VIDEO_PAGE_SIZE)
        has_junk |= page_has_junk(nes, address + page);
    return has_junk;
}

/* A quick test that spares almost every row of a sound game the search. */
static bool row_may_show_junk(const Nes *nes, unsigned scroll) {
    const NesPpu *ppu = &nes->state.ppu;
    unsigned map = nametable_address(scroll);
    bool reaches_next_table = scroll & SCROLL_COLUMN || ppu->fine_x;
    return (is_sought(nes, JUNK_SHOWN_MAP) &&
            (page_has_junk(nes, map) ||
             (reaches_next_table && page_has_junk(nes, map ^ SCROLL_RIGHT_TABLE)))) ||
           (is_sought(nes, JUNK_SHOWN_TILE) && table_has_junk(nes, tile_address(ppu, 0))) ||
           (is_sought(nes, JUNK_SHOWN_PALETTE) && colors_have_junk(nes, 0));
}

void nes_find_junk_in_background(Nes *nes) {
    const NesPpu *ppu = &nes->state.ppu;
    unsigned scroll = ppu->scroll[ppu->line].address;
    Findings findings = {0};
    if (!(ppu->mask & MASK_BACKGROUND) || !(ppu->mask & MASK_LEFT_BACKGROUND))
        check_colors(nes, &findings, 0, 1);
    report(nes, &findings);

    bool may_show_junk = ppu->mask & MASK_BACKGROUND && row_may_show_junk(nes, scroll);
    if (!nes->setup.no_shortcuts && !(may_show_junk && check_row(nes, scroll, 0, 8).any)) {
        nes->video.clean_row = nametable_address(scroll);
    } else if (ppu->mask & MASK_BACKGROUND) {
        findings = check_row(nes, scroll, scroll >> 12, 1);
        report(nes, &findings);
    }
}

uint64_t nes_sprites_placed_by_junk(const Nes *nes) {
    uint64_t slots = 0;
    for (unsigned slot = 0; slot < MAX_SPRITES; slot++)
        slots |= (uint64_t)(nes->state.marks[OAM_START + 4 * slot] != 0) << slot;
    return slots;
}

/* A sprite can also stand out by covering the background with the colour of the backdrop. */
static bool sprite_can_be_seen(const Nes *nes, unsigned palette, bool in_any_palette) {
    return any_has_contrast(nes, in_any_palette ? SPRITE_PALETTES : palette,
                            in_any_palette ? ALL_PALETTES : 1) ||
           (nes->state.ppu.mask & MASK_BACKGROUND && any_has_contrast(nes, 0, ALL_PALETTES));
}

static void check_sprite(const Nes *nes, Findings *findings, unsigned slot) {
    const NesPpu *ppu = &nes->state.ppu;
    const uint8_t *entry = &nes->state.ram[OAM_START + 4 * slot];
    const Mark *marks = &nes->state.marks[OAM_START + 4 * slot];
    if (!marks[3] && entry[3] == 0 && !(ppu->mask & MASK_LEFT_SPRITES))
        return;
    unsigned palette = SPRITE_PALETTES + (entry[2] & 3), colors = 0;
    Mark pattern_mark = 0;
    for (unsigned row = 0; row < sprite_height(ppu) && !marks[1]; row += 8) {
        const uint8_t *pattern = video_byte(nes, sprite_address(ppu, entry[1], 0, row));
        View whole = {0, 8, 0xFF};
        pattern_mark = pattern_mark ? pattern_mark : junk_in_pattern(nes, pattern, whole);
        colors |= colors_in(pattern, whole) & ~1U;
    }
    Mark entry_mark = marks[0] ? marks[0] : marks[1] ? marks[1] : marks[2] ? marks[2] : marks[3];
    if (!entry_mark && !pattern_mark)
        check_colors(nes, findings, palette, colors);
    else if ((marks[1] || pattern_mark || colors) && sprite_can_be_seen(nes, palette, marks[2]))
        find(nes, findings, entry_mark ? JUNK_SHOWN_SPRITE : JUNK_SHOWN_TILE,
             entry_mark ? entry_mark : pattern_mark);
}

void nes_find_junk_in_sprites(Nes *nes, uint64_t slots) {
    Findings findings = {0};
    for (; slots; slots &= slots - 1)
        check_sprite(nes, &findings, (unsigned)__builtin_ctzll(slots));
    if (findings.any)
        report(nes, &findings);
}
