#include "cores/gb/oam_bug.h"

#include "cores/gb/gb.h"

#include <string.h>

/* OAM is 20 rows of two objects, and the scan opens one row in each cycle. Two open rows share
 * their bit lines, so one is copied over the other, and its first word takes a kind of vote. */
enum { ROW = 8, ROWS = OAM_SIZE / ROW, THIRD_WORD = 4 };

static void blend_first_word(uint8_t *row, OamBugCause cause) {
    const uint8_t *previous = row - ROW;
    for (int half = 0; half < 2; half++) {
        uint8_t own = row[half], first = previous[half], third = previous[THIRD_WORD + half];
        row[half] = cause == OAM_BUG_WRITE ? (own & first) | (own & third) | (first & third)
                                           : first | (own & third);
    }
    memcpy(row + 2, previous + 2, ROW - 2);
}

static void spread_previous_row(uint8_t *row) {
    uint8_t *previous = row - ROW, *before = previous - ROW;
    for (int half = 0; half < 2; half++) {
        uint8_t a = before[half], c = row[half], d = previous[THIRD_WORD + half];
        previous[half] = (previous[half] & (a | c | d)) | (a & c & d);
    }
    memcpy(row, previous, ROW);
    memcpy(before, previous, ROW);
}

void gb_oam_bug(Gb *gb, OamBugCause cause) {
    GbState *state = &gb->state;
    if (gb->is_color)
        return;
    gb_steady_until(gb, 0);
    gb_oam_dma_catch_up(gb);
    size_t number = (state->now - state->ppu.line_start) / 4;
    if (state->ppu.mode != MODE_OAM_SCAN || number >= ROWS || state->oam_dma.is_copying)
        return;
    gb_objects_scan_to(gb, state->now);
    uint8_t *row = state->cells.values + CELL_OAM + number * ROW;
    if (cause != OAM_BUG_COUNT_WITH_READ)
        blend_first_word(row, cause);
    else if (number >= 4 && number < ROWS - 1)
        spread_previous_row(row);
    gb->object_index.is_current = false;
}
