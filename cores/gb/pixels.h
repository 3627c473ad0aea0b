/* From tiles to pixels: what both ways of drawing a line have in common. */
#pragma once

#include "cores/gb/gb.h"

static inline const uint8_t *vram(const Gb *gb) {
    return gb->state.cells.values + CELL_VRAM;
}

static inline unsigned map_address(bool second_map, unsigned column, uint8_t y) {
    return (second_map ? 0x1C00U : 0x1800U) + y / 8U * 32 + column % 32;
}

static inline uint8_t map_attributes(const Gb *gb, unsigned address) {
    return gb->cgb_mode ? vram(gb)[VRAM_BANK + address] : 0;
}

static inline unsigned tile_row_address(uint8_t lcdc, uint8_t tile, uint8_t attributes, uint8_t y) {
    unsigned row = (attributes & ATTRIBUTE_FLIP_Y ? ~y : y) & 7;
    unsigned start = lcdc & LCDC_UNSIGNED_TILES || tile >= 0x80 ? 0 : 0x1000;
    return (attributes & ATTRIBUTE_BANK ? VRAM_BANK : 0) + start + tile * 16U + row * 2;
}

#define EACH_PIXEL 0x0101010101010101U

/* A byte for each bit of a plane, from bit 7 down. The shifted copies do not overlap. */
static inline PixelRow spread(uint8_t plane) {
    return (plane * 0x8040201008040201U) >> 7 & EACH_PIXEL;
}

static inline PixelRow pixel_row(uint8_t low, uint8_t high, uint8_t attributes, unsigned palette) {
    PixelRow row = spread(low) | spread(high) << 1;
    if (attributes & ATTRIBUTE_FLIP_X)
        row = __builtin_bswap64(row);
    return row | EACH_PIXEL * (palette << PIXEL_PALETTE_SHIFT | (attributes & ATTRIBUTE_PRIORITY));
}

static inline PixelRow background_row(uint8_t low, uint8_t high, uint8_t attributes) {
    return pixel_row(low, high, attributes, attributes & ATTRIBUTE_PALETTE);
}

static inline unsigned object_palette(const Gb *gb, uint8_t attributes) {
    return gb->cgb_mode ? attributes & ATTRIBUTE_PALETTE
                        : (attributes & ATTRIBUTE_DMG_PALETTE) >> 4;
}

static inline PixelRow object_row(const Gb *gb, uint8_t low, uint8_t high, uint8_t attributes) {
    return pixel_row(low, high, attributes, object_palette(gb, attributes)) |
           EACH_PIXEL * PIXEL_OBJECT;
}

/* The row that an object in OAM has on the present line. */
static inline PixelRow object_row_on_line(const Gb *gb, int slot, uint8_t y) {
    const uint8_t *object = gb_object(gb, slot);
    uint8_t attributes = object[OBJECT_ATTRIBUTES];
    const uint8_t *planes =
        vram(gb) + gb_object_row_address(gb, y, object[OBJECT_TILE], attributes);
    return object_row(gb, planes[0], planes[1], attributes);
}

/* Those that are on the screen too; bit 7 is the leftmost. */
static inline uint8_t opaque_pixels(const Gb *gb, int slot) {
    const uint8_t *object = gb_object(gb, slot);
    PixelRow row = object_row_on_line(gb, slot, object[OBJECT_Y]);
    unsigned opaque = 0;
    for (int x = object[OBJECT_X] - 8; x < object[OBJECT_X]; x++, row >>= 8)
        opaque = opaque << 1 | (row & PIXEL_COLOR && x >= 0 && x < SCREEN_WIDTH);
    return (uint8_t)opaque;
}

/* Objects come from left to right. On a DMG the first keeps a pixel; on a CGB, the lowest slot. */
static inline void lay_object_pixel(const Gb *gb, uint8_t *pixel, uint8_t *owner, uint8_t incoming,
                                    uint8_t slot) {
    if (incoming & PIXEL_COLOR && (!(*pixel & PIXEL_COLOR) || (gb->cgb_mode && slot < *owner))) {
        *pixel = incoming;
        *owner = slot;
    }
}

static inline bool background_is_blanked(const Gb *gb, uint8_t lcdc) {
    return !gb->cgb_mode && !(lcdc & LCDC_BACKGROUND);
}

static inline uint8_t front_pixel(uint8_t lcdc, uint8_t background, uint8_t object) {
    bool covered = lcdc & LCDC_BACKGROUND && background & PIXEL_COLOR &&
                   (background | object) & PIXEL_PRIORITY;
    return object & PIXEL_COLOR && lcdc & LCDC_OBJECTS && !covered ? object : background;
}

/* The VRAM offset of the map cell under a pixel of a line, and the pixel's place in the map. */
typedef struct {
    unsigned address;
    uint8_t x, y;
    bool in_window;
} MapPoint;

static inline MapPoint map_point(const GbLineView *view, int x, int line) {
    bool in_window = x + 7 >= view->wx;
    uint8_t map_x = (uint8_t)(in_window ? x + 7 - view->wx : x + view->scx);
    uint8_t map_y = (uint8_t)(in_window ? view->window_line : line + view->scy);
    bool second_map = view->lcdc & (in_window ? LCDC_WINDOW_MAP : LCDC_BACKGROUND_MAP);
    return (MapPoint){map_address(second_map, map_x / 8U, map_y), map_x, map_y, in_window};
}
