/* The console's own RAM as one array of cells, each with a mark that says whether it holds junk:
 * a value that nothing ever wrote, or a copy of one. */
#pragma once

#include "cores/console.h"

enum {
    WORK_RAM_BANK = 0x1000,
    VRAM_BANK = 0x2000,
    OAM_SIZE = 160,
    HIGH_RAM_SIZE = 127,
    PALETTES_SIZE = 128,

    CELL_WORK_RAM = 0,
    CELL_VRAM = CELL_WORK_RAM + 8 * WORK_RAM_BANK,
    CELL_OAM = CELL_VRAM + 2 * VRAM_BANK,
    CELL_HIGH_RAM = CELL_OAM + 0x100,
    CELL_PALETTES = CELL_HIGH_RAM + 0x100,
    CELL_OBJECT_PALETTES = CELL_PALETTES + PALETTES_SIZE / 2,
    CELL_OBP = CELL_PALETTES + PALETTES_SIZE, /* OBP0 and OBP1, which no boot ROM sets */
    CELL_COUNT = CELL_PALETTES + 0x100,
    NO_CELL = -1,
};

/* 0 for a written byte; else one more than the cell in which the junk began. */
typedef uint16_t Mark;

typedef struct {
    uint8_t values[CELL_COUNT];
    Mark marks[CELL_COUNT];
    uint16_t marks_in_page[CELL_COUNT / 256];
    uint16_t marks_in_vram;
} GbCells;

typedef struct Gb Gb;

void gb_mark_cell(Gb *gb, int cell, Mark mark);
/* Marks each cell as the place where its junk began. */
void gb_mark_unwritten(GbCells *cells, int first, int count);
void gb_mark_written(Gb *gb, int first, int count);

static inline void gb_store(Gb *gb, GbCells *cells, int cell, uint8_t value, Mark mark) {
    cells->values[cell] = value;
    if (cells->marks[cell] != mark)
        gb_mark_cell(gb, cell, mark);
}
