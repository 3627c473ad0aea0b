/* The cave, in ROM bank 2, and the few tiles of it that play has changed. */
#pragma once

#include "hardware.h"

enum { MAP_COLUMNS = 64, MAP_ROWS = 40, MOST_CHANGES = 32 };

/* By their place in cave.png. */
enum { TILE_WATER = 0, TILE_PEARL = 2, TILE_STARFISH = 3, FIRST_SOLID_TILE = 7 };

/* A screen that is scrolled between tiles shows a part of one more each way. */
enum { VIEW_COLUMNS = SCREEN_WIDTH / TILE_SIZE + 1, VIEW_ROWS = SCREEN_HEIGHT / TILE_SIZE + 1 };

/* Loads the tiles, and forgets all changes. The screen must be off. */
void map_load(void) __banked;

uint8_t map_tile(uint8_t column, uint8_t row) __banked;
/* Ignores changes, which are never solid, and so is quick. */
bool map_is_solid(uint8_t column, uint8_t row) __banked;
/* Changes a tile that is in view. False if it has been changed before, or the table is full. */
bool map_change(uint8_t column, uint8_t row, uint8_t tile) __banked;

/* Each draws one side of a view, from this tile on. */
void map_draw_row(uint8_t column, uint8_t row) __banked;
void map_draw_column(uint8_t column, uint8_t row) __banked;
