#include "cores/gb/gb.h"

#include <string.h>

enum { DOTS_PER_OBJECT = 2 };

int gb_object_height(const Gb *gb) {
    return gb->state.ppu.lcdc & LCDC_TALL_OBJECTS ? 16 : 8;
}

const uint8_t *gb_object(const Gb *gb, int slot) {
    return gb->state.cells.values + CELL_OAM + (size_t)slot * OBJECT_SIZE;
}

unsigned gb_object_row_address(const Gb *gb, uint8_t y, uint8_t tile, uint8_t attributes) {
    unsigned last_row = (unsigned)gb_object_height(gb) - 1;
    unsigned row = (gb->state.ppu.line + 16U - y) & last_row;
    if (attributes & ATTRIBUTE_FLIP_Y)
        row ^= last_row;
    unsigned bank = gb->cgb_mode && attributes & ATTRIBUTE_BANK ? VRAM_BANK : 0;
    return bank + (last_row == 15 ? tile & 0xFEU : tile) * 16 + row * 2;
}

Sprite gb_describe_object(const Gb *gb, int slot) {
    const uint8_t *object = gb_object(gb, slot);
    uint8_t attributes = object[OBJECT_ATTRIBUTES];
    return (Sprite){
        .slot = (uint8_t)slot,
        .x = (int16_t)(object[OBJECT_X] - 8),
        .y = (int16_t)(object[OBJECT_Y] - 16),
        .width = 8,
        .height = (uint8_t)gb_object_height(gb),
        .tile = object[OBJECT_TILE],
        .attributes = attributes,
        .palette = gb->cgb_mode ? attributes & ATTRIBUTE_PALETTE
                                : (attributes & ATTRIBUTE_DMG_PALETTE) != 0,
        .bank = gb->cgb_mode && attributes & ATTRIBUTE_BANK,
        .flip_x = attributes & ATTRIBUTE_FLIP_X,
        .flip_y = attributes & ATTRIBUTE_FLIP_Y,
        .behind_background = attributes & ATTRIBUTE_PRIORITY,
    };
}

void gb_objects_changed(Gb *gb) {
    gb->object_index.is_current = false;
    gb->state.frame_so_far.oam_updated = true;
}

void gb_objects_build_index(Gb *gb) {
    GbObjectIndex *index = &gb->object_index;
    const GbCells *cells = &gb->state.cells;
    bool junk_about =
        cells->marks_in_page[CELL_OAM >> 8] || cells->marks_in_page[CELL_PALETTES >> 8];
    int height = gb_object_height(gb);
    memset(index, 0, sizeof *index);
    index->is_current = true;
    for (int slot = 0; slot < OBJECT_COUNT; slot++) {
        const uint8_t *object = gb_object(gb, slot);
        ObjectSet bit = (ObjectSet)1 << slot;
        if (cells->marks[CELL_OAM + slot * OBJECT_SIZE + OBJECT_Y])
            index->junk_positions |= bit;
        int top = object[OBJECT_Y] - 16;
        int first = top < 0 ? 0 : top;
        int end = top + height < SCREEN_HEIGHT ? top + height : SCREEN_HEIGHT;
        if (first >= end)
            continue;
        for (int line = first; line < end; line++)
            index->on_line[line] |= bit;
        index->starting_on_line[first] += object[OBJECT_X] && object[OBJECT_X] < SCREEN_WIDTH + 8;
        if (junk_about && gb_junk_suspects_object(gb, slot))
            index->junk_suspects |= bit;
    }
}

static void choose(GbLineObjects *objects, int slot, uint8_t y, uint8_t x) {
    if (objects->count == OBJECTS_PER_LINE)
        return;
    int place = objects->count++;
    for (; place > 0 && objects->chosen[place - 1].x > x; place--)
        objects->chosen[place] = objects->chosen[place - 1];
    objects->chosen[place] = (GbChosenObject){(uint8_t)slot, y, x};
}

static void scan_one(Gb *gb, uint64_t time) {
    GbPpu *ppu = &gb->state.ppu;
    GbLineObjects *objects = &ppu->objects;
    int slot = objects->scanned++;
    bool dma_has_oam = gb->state.oam_dma.is_busy && gb_oam_dma_run_to(gb, time);
    if (!dma_has_oam)
        memcpy(objects->latch, gb_object(gb, slot), sizeof objects->latch);
    if (ppu->line + 16U - objects->latch[OBJECT_Y] >= (unsigned)gb_object_height(gb))
        return;
    choose(objects, slot, objects->latch[OBJECT_Y], objects->latch[OBJECT_X]);
    if (!dma_has_oam)
        objects->in_range |= (ObjectSet)1 << slot;
}

static void scan_all_at_once(Gb *gb) {
    GbLineObjects *objects = &gb->state.ppu.objects;
    objects->scanned = OBJECT_COUNT;
    objects->in_range = gb_objects_index(gb)->on_line[gb->state.ppu.line];
    for (ObjectSet left = objects->in_range; left && objects->count < OBJECTS_PER_LINE;) {
        int slot = take_first(&left);
        choose(objects, slot, gb_object(gb, slot)[OBJECT_Y], gb_object(gb, slot)[OBJECT_X]);
    }
    memcpy(objects->latch, gb_object(gb, OBJECT_COUNT - 1), sizeof objects->latch);
}

void gb_objects_scan_to(Gb *gb, uint64_t time) {
    GbPpu *ppu = &gb->state.ppu;
    uint64_t start = ppu->line_start + DOT_COMPARE_LY;
    if (!ppu->objects.scanned && time >= start + (uint64_t)OBJECT_COUNT * DOTS_PER_OBJECT &&
        !gb->state.oam_dma.is_busy && !gb->setup.no_shortcuts) {
        scan_all_at_once(gb);
        return;
    }
    while (ppu->objects.scanned < OBJECT_COUNT) {
        uint64_t then = start + (ppu->objects.scanned + 1ULL) * DOTS_PER_OBJECT;
        if (then > time)
            return;
        scan_one(gb, then);
    }
}
