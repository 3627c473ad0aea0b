/* What video memory holds and the picture chip can see of it, in one form for both consoles. */
#pragma once

#include "cores/console.h"

enum {
    TILE_SIDE = 8,
    TILE_BYTES = 16,
    TILE_COLORS = 4,
    MAX_PATTERNS = 768,
    MAX_PALETTES = 8,
    MAX_MAP_ROWS = 60,
    MAP_COLUMNS = 64
};

typedef enum { LAYER_BACKGROUND, LAYER_SPRITES, LAYER_COUNT } Layer;

typedef struct {
    uint16_t pattern;
    uint8_t palette;
    bool flip_x, flip_y;
} MapCell;

typedef struct {
    /* In the console's own format, bank after bank. An NES's banks are its two pattern tables, as
     * the cartridge has them switched. */
    uint8_t patterns[MAX_PATTERNS][TILE_BYTES];
    int banks, patterns_per_bank;
    uint32_t colors[LAYER_COUNT][MAX_PALETTES][TILE_COLORS]; /* 0x00RRGGBB */
    int palettes[LAYER_COUNT];
    /* A Game Boy's two maps lie side by side, and an NES's four nametables in a square. */
    MapCell map[MAX_MAP_ROWS][MAP_COLUMNS];
    int map_rows;
} Video;
