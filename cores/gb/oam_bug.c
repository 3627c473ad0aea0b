#include "cores/gb/oam_bug.h"

#include "cores/gb/facts.h"
#include "cores/gb/pixels.h"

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

static void note_damage(Gb *gb, const uint8_t *before) {
    GbOamDamage *damage = &gb->state.oam_damage;
    for (int offset = 0; offset < OAM_SIZE; offset++) {
        if (before[offset] != gb->state.cells.values[CELL_OAM + offset]) {
            damage->fields[offset / OBJECT_SIZE] |= 1 << offset % OBJECT_SIZE;
            damage->objects |= (ObjectSet)1 << offset / OBJECT_SIZE;
        }
    }
}

void gb_oam_mended(Gb *gb, int offset, int count) {
    GbOamDamage *damage = &gb->state.oam_damage;
    for (; damage->objects && count > 0; offset++, count--)
        if (!(damage->fields[offset / OBJECT_SIZE] &= ~(1 << offset % OBJECT_SIZE)))
            damage->objects &= ~((ObjectSet)1 << offset / OBJECT_SIZE);
}

void gb_oam_check_damage(Gb *gb, ObjectSet in_range) {
    for (in_range &= gb->state.oam_damage.objects; in_range;) {
        int slot = take_first(&in_range);
        if (!opaque_pixels(gb, slot))
            continue;
        gb_oam_mended(gb, slot * OBJECT_SIZE, OBJECT_SIZE);
        GB_REPORT_AT(gb, gb_ppu_drawing_begins_at(&gb->state.ppu), FACT_DAMAGE_SHOWN,
                     .oam_bug = {{0, (uint16_t)(0xFE00 + slot * OBJECT_SIZE)}, (uint8_t)slot});
    }
}

void gb_oam_bug(Gb *gb, uint16_t address, OamBugCause cause) {
    GbState *state = &gb->state;
    if (gb->is_color)
        return;
    gb_steady_until(gb, 0);
    gb_oam_dma_catch_up(gb);
    size_t number = (state->now - state->ppu.line_start) / 4;
    if (state->ppu.mode != MODE_OAM_SCAN || number >= ROWS || state->oam_dma.is_copying)
        return;
    gb_objects_scan_to(gb, state->now);
    uint8_t before[OAM_SIZE];
    memcpy(before, state->cells.values + CELL_OAM, OAM_SIZE);
    uint8_t *row = state->cells.values + CELL_OAM + number * ROW;
    if (cause != OAM_BUG_COUNT_WITH_READ)
        blend_first_word(row, cause);
    else if (number >= 4 && number < ROWS - 1)
        spread_previous_row(row);
    note_damage(gb, before);
    gb->object_index.is_current = false;
    if (cause != OAM_BUG_COUNT_WITH_READ) /* the read itself follows */
        GB_REPORT(gb, FACT_OAM_BUG, .oam_bug = {{0, address}, (uint8_t)(2 * number)});
}
