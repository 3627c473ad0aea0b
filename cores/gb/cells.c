#include "cores/gb/gb.h"

static bool is_vram(int cell) {
    return cell >= CELL_VRAM && cell < CELL_OAM;
}

void gb_mark_cell(Gb *gb, int cell, Mark mark) {
    GbCells *cells = &gb->state.cells;
    int change = (mark != 0) - (cells->marks[cell] != 0);
    cells->marks[cell] = mark;
    if (!change)
        return;
    int marks = cells->marks_in_page[cell >> 8] += change;
    if (cell >= CELL_PALETTES && cell < CELL_OBJECT_PALETTES)
        gb->state.junk.in_background_palettes += change;
    else if (is_vram(cell))
        cells->marks_in_vram += change;
    else if (cell >= CELL_OAM)
        gb->object_index.is_current &= cell >> 8 == CELL_HIGH_RAM >> 8;
    else if (marks == (change > 0)) /* the page's first mark has come, or its last has gone */
        gb_map_work_ram(gb);
}

void gb_mark_unwritten(GbCells *cells, int first, int count) {
    for (int cell = first; cell < first + count; cell++)
        cells->marks[cell] = (Mark)(cell + 1);
    for (int cell = first; cell < first + count; cell += 256)
        cells->marks_in_page[cell >> 8] += first + count - cell < 256 ? first + count - cell : 256;
}

void gb_mark_written(Gb *gb, int first, int count) {
    for (int cell = first; cell < first + count; cell++)
        if (gb->state.cells.marks[cell])
            gb_mark_cell(gb, cell, 0);
}
