/* Junk counts as shown if another power-on could have put another picture on the screen. */
#include "cores/gb/facts.h"
#include "cores/gb/pixels.h"

static const Mark *marks(const Gb *gb) {
    return gb->state.cells.marks;
}

static Mark either(Mark first, Mark second) {
    return first ? first : second;
}

static void show(Gb *gb, JunkEffect effect, Mark mark) {
    uint8_t *shown = &gb->state.junk.shown;
    if (!mark || *shown & 1 << effect)
        return;
    *shown |= 1 << effect;
    gb_report_junk(gb, gb_ppu_drawing_begins_at(&gb->state.ppu), effect, mark);
}

/* Games hide their loading behind palettes of one colour. */
static bool all_like_backdrop(const Gb *gb, unsigned first, unsigned count) {
    for (unsigned color = first; color < first + count; color++)
        if (gb->colors[color] != gb->colors[0] && (color < PIXEL_OBJECT || color % 4))
            return false;
    return true;
}

static bool background_is_flat(const Gb *gb) {
    return background_is_blanked(gb, gb->state.ppu.lcdc) ||
           all_like_backdrop(gb, 0, gb->cgb_mode ? PIXEL_OBJECT : 4);
}

static Mark color_mark(const Gb *gb, uint8_t pixel) {
    unsigned color = pixel % PIXEL_COLORS;
    if (!gb->cgb_mode)
        return pixel & PIXEL_OBJECT ? marks(gb)[CELL_OBP + color / 4 % 2] : 0;
    return either(marks(gb)[CELL_PALETTES + 2 * color], marks(gb)[CELL_PALETTES + 2 * color + 1]);
}

static Mark planes_mark(const Gb *gb, unsigned address) {
    return either(marks(gb)[CELL_VRAM + address], marks(gb)[CELL_VRAM + address + 1]);
}

/* Text is often drawn in one plane, under a palette that makes the other count for nothing. */
static Mark telling_plane_mark(const Gb *gb, unsigned address, uint8_t attributes) {
    const uint32_t *colors = gb->colors + (size_t)4 * (attributes & ATTRIBUTE_PALETTE);
    bool low_tells = colors[0] != colors[1] || colors[2] != colors[3];
    bool high_tells = colors[0] != colors[2] || colors[1] != colors[3];
    const Mark *planes = marks(gb) + CELL_VRAM + address;
    return either(low_tells ? planes[0] : 0, high_tells ? planes[1] : 0);
}

void gb_junk_check_background(Gb *gb) {
    const GbPpu *ppu = &gb->state.ppu;
    const GbLineView *view = &ppu->views[ppu->line];
    bool is_flat = background_is_flat(gb);
    for (int x = 0, width; x < SCREEN_WIDTH; x += width) {
        MapPoint point = map_point(view, x, ppu->line);
        int end = point.in_window || view->wx - 7 > SCREEN_WIDTH ? SCREEN_WIDTH : view->wx - 7;
        width = 8 - point.x % 8 < end - x ? 8 - point.x % 8 : end - x;

        const Mark *cell = marks(gb) + CELL_VRAM + point.address;
        uint8_t attributes = map_attributes(gb, point.address);
        unsigned address =
            tile_row_address(view->lcdc, vram(gb)[point.address], attributes, point.y);
        Mark in_map = either(cell[0], cell[VRAM_BANK]);
        if (!is_flat)
            show(gb, in_map ? JUNK_SHOWN_MAP : JUNK_SHOWN_TILE,
                 either(in_map, telling_plane_mark(gb, address, attributes)));
        if (in_map || !gb->state.junk.in_background_palettes)
            continue;
        PixelRow row = background_row(vram(gb)[address], vram(gb)[address + 1], attributes);
        for (int pixel = point.x % 8; pixel < point.x % 8 + width; pixel++)
            show(gb, JUNK_SHOWN_PALETTE, color_mark(gb, row >> 8 * pixel & 0xFF));
    }
}

static const Mark *object_marks(const Gb *gb, int slot) {
    return marks(gb) + CELL_OAM + (size_t)slot * OBJECT_SIZE;
}

static Mark any_field(const Mark *fields) {
    return either(either(fields[0], fields[1]), either(fields[2], fields[3]));
}

static unsigned first_color(const Gb *gb, int slot) {
    return PIXEL_OBJECT + 4 * object_palette(gb, gb_object(gb, slot)[OBJECT_ATTRIBUTES]);
}

static Mark palette_mark(const Gb *gb, int slot) {
    uint8_t first = (uint8_t)first_color(gb, slot);
    return either(color_mark(gb, first + 1),
                  either(color_mark(gb, first + 2), color_mark(gb, first + 3)));
}

bool gb_junk_suspects_object(const Gb *gb, int slot) {
    return any_field(object_marks(gb, slot)) || palette_mark(gb, slot);
}

static bool has_pixels(const Gb *gb, unsigned start, unsigned size) {
    for (unsigned address = start; address < start + size; address++)
        if (vram(gb)[address])
            return true;
    return false;
}

/* Whether any values of an object's junk fields would let it be seen. */
static bool could_be_seen(const Gb *gb, int slot) {
    const Mark *junk = object_marks(gb, slot);
    Sprite sprite = gb_describe_object(gb, slot);
    if (!junk[OBJECT_X] && (sprite.x <= -8 || sprite.x >= SCREEN_WIDTH))
        return false;

    bool any_palette = junk[OBJECT_ATTRIBUTES];
    unsigned colors = !any_palette ? 4 : gb->cgb_mode ? 32 : 8;
    if (background_is_flat(gb) &&
        all_like_backdrop(gb, any_palette ? PIXEL_OBJECT : first_color(gb, slot), colors))
        return false;

    unsigned size = junk[OBJECT_TILE] ? 0x1000 : 2U * sprite.height;
    unsigned start = sprite.tile * 16U & ~(size - 1);
    if (junk[OBJECT_ATTRIBUTES] && gb->cgb_mode)
        return has_pixels(gb, start, size) || has_pixels(gb, VRAM_BANK + start, size);
    return has_pixels(gb, sprite.bank * (unsigned)VRAM_BANK + start, size);
}

static void check_fields(Gb *gb, int slot) {
    if (!(gb->state.junk.shown & 1 << JUNK_SHOWN_SPRITE) && could_be_seen(gb, slot))
        show(gb, JUNK_SHOWN_SPRITE, any_field(object_marks(gb, slot)));
}

static void check_pixels(Gb *gb, int slot) {
    const uint8_t *object = gb_object(gb, slot);
    int left = object[OBJECT_X] - 8;
    if (left <= -8 || left >= SCREEN_WIDTH)
        return;
    Mark in_tile = planes_mark(gb, gb_object_row_address(gb, object[OBJECT_Y], object[OBJECT_TILE],
                                                         object[OBJECT_ATTRIBUTES]));
    if (in_tile && could_be_seen(gb, slot))
        show(gb, JUNK_SHOWN_TILE, in_tile);
    PixelRow row = object_row_on_line(gb, slot, object[OBJECT_Y]);
    for (int x = left; x < left + 8; x++, row >>= 8)
        if (row & PIXEL_COLOR && x >= 0 && x < SCREEN_WIDTH)
            show(gb, JUNK_SHOWN_PALETTE, color_mark(gb, row & 0xFF));
}

void gb_junk_check_objects(Gb *gb, ObjectSet in_range) {
    /* An object whose Y is junk could be on any line, wherever it happens to be in this run. */
    ObjectSet anywhere = gb->object_index.junk_positions;
    in_range &= ~anywhere;
    while (anywhere && !gb->state.junk.positions_checked)
        check_fields(gb, take_first(&anywhere));
    gb->state.junk.positions_checked = true;

    for (int drawn = 0; in_range && drawn < OBJECTS_PER_LINE; drawn++) {
        int slot = take_first(&in_range);
        if (any_field(object_marks(gb, slot)))
            check_fields(gb, slot);
        else
            check_pixels(gb, slot);
    }
}
