#pragma bank 2

#include "map.h"

#include <stddef.h>

typedef struct {
    uint8_t column, row, tile;
} Change;

const uint8_t cave_tiles[] = {
#include "scroller/cave.2bpp.inc"
};

const uint8_t cave[MAP_ROWS][MAP_COLUMNS] = {
#include "scroller/cave.inc"
};

Change changes[MOST_CHANGES];
uint8_t change_count;

void map_load(void) __banked {
    load_tiles(sizeof cave_tiles, cave_tiles, BACKGROUND_TILES);
    change_count = 0;
}

/* The hardware's tile map is smaller than the cave, and wraps round. */
static void draw_tile(uint8_t column, uint8_t row, uint8_t tile) {
    uint16_t offset = (uint8_t)(row % TILE_MAP_SIZE) * (uint16_t)TILE_MAP_SIZE;
    write_vram(TILE_MAP + offset + (uint8_t)(column % TILE_MAP_SIZE), tile);
}

static const Change *find_change(uint8_t column, uint8_t row) {
    const Change *change = changes;
    for (uint8_t left = change_count; left; left--, change++)
        if (change->column == column && change->row == row)
            return change;
    return NULL;
}

uint8_t map_tile(uint8_t column, uint8_t row) __banked {
    const Change *change = find_change(column, row);
    return change ? change->tile : cave[row][column];
}

bool map_is_solid(uint8_t column, uint8_t row) __banked {
    return cave[row][column] >= FIRST_SOLID_TILE;
}

bool map_change(uint8_t column, uint8_t row, uint8_t tile) __banked {
    if (change_count == MOST_CHANGES || find_change(column, row))
        return false;
    Change *change = &changes[change_count++];
    change->column = column;
    change->row = row;
    change->tile = tile;
    draw_tile(column, row, tile);
    return true;
}

void map_draw_row(uint8_t column, uint8_t row) __banked {
    const uint8_t *tile = &cave[row][column];
    for (uint8_t i = 0; i < VIEW_COLUMNS; i++)
        draw_tile(column + i, row, *tile++);
    const Change *change = changes;
    for (uint8_t left = change_count; left; left--, change++)
        if (change->row == row && (uint8_t)(change->column - column) < VIEW_COLUMNS)
            draw_tile(change->column, row, change->tile);
}

void map_draw_column(uint8_t column, uint8_t row) __banked {
    const uint8_t *tile = &cave[row][column];
    for (uint8_t i = 0; i < VIEW_ROWS; i++, tile += MAP_COLUMNS)
        draw_tile(column, row + i, *tile);
#ifndef LOST_TILE
    /* Bug, if this is left out: a column that scrolls back in comes from ROM alone. */
    const Change *change = changes;
    for (uint8_t left = change_count; left; left--, change++)
        if (change->column == column && (uint8_t)(change->row - row) < VIEW_ROWS)
            draw_tile(column, change->row, change->tile);
#endif
}
