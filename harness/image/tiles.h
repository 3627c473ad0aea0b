/* Art, and the tiles of two bits a pixel that both consoles make of it. A Game Boy stores the two
 * planes of each row together, and an NES the eight rows of each plane. */
#pragma once

#include "cores/video.h"
#include "harness/image/image.h"
#include "harness/support/error.h"

typedef enum {
    ORDER_ROWS,
    ORDER_TALL,    /* in rows of 8x16 sprites, each with its top first */
    ORDER_COLUMNS, /* as `rgbgfx --columns` has them */
} TileOrder;

/* As users spell them. Ends with NULL. */
extern const char *const tile_order_names[];

/* From 0 to 3. */
unsigned tile_pixel(Family family, const uint8_t tile[TILE_BYTES], int x, int y);

/* Reads an indexed PNG in which each tile keeps to one group of four colours; or, for a Game Boy,
 * one in shades of grey. */
GBytes *tiles_from_art(const char *path, Family family, TileOrder order, GError **error);
/* A picture of the numbers 0 to 3, at most `columns` tiles wide. */
Image *tiles_to_art(const uint8_t *tiles, int count, Family family, TileOrder order, int columns);

/* What the four numbers are shown as: from white to black, but on an NES the other way round. */
const uint32_t *tile_shades(Family family);
