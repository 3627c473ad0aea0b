#include "cores/gb/palettes.h"

#include "cores/gb/facts.h"

enum { INDEX_MASK = 0x3F, AUTO_INCREMENT = 0x80 };

static uint32_t widen(unsigned channel) {
    return (channel & 31) << 3 | (channel & 31) >> 2;
}

static uint32_t cgb_color(const Gb *gb, size_t number) {
    const uint8_t *bytes = gb->state.cells.values + CELL_PALETTES + 2 * number;
    unsigned bgr = (unsigned)bytes[1] << 8 | bytes[0];
    return widen(bgr) << 16 | widen(bgr >> 5) << 8 | widen(bgr >> 10);
}

/* A CGB that runs a DMG cartridge looks the four shades up in its own palettes. */
static void set_shades(Gb *gb, size_t first_color, uint8_t shades) {
    for (size_t color = 0; color < 4; color++) {
        unsigned shade = shades >> 2 * color & 3;
        gb->colors[first_color + color] =
            gb->is_color ? cgb_color(gb, first_color + shade) : 0x555555 * (3 - shade);
    }
}

static void refresh_shades(Gb *gb) {
    if (gb->cgb_mode)
        return;
    set_shades(gb, 0, gb->state.ppu.bgp);
    set_shades(gb, PIXEL_OBJECT, gb->state.cells.values[CELL_OBP]);
    set_shades(gb, PIXEL_OBJECT + 4, gb->state.cells.values[CELL_OBP + 1]);
}

void gb_palettes_refresh(Gb *gb) {
    for (size_t number = 0; gb->cgb_mode && number < PIXEL_COLORS; number++)
        gb->colors[number] = cgb_color(gb, number);
    refresh_shades(gb);
}

static void write_shades(Gb *gb, uint16_t address, uint8_t value, Mark mark) {
    GbState *state = &gb->state;
    int cell = CELL_OBP + address - OBP0;
    uint8_t *shades = address == BGP ? &state->ppu.bgp : &state->cells.values[cell];
    gb_ppu_catch_up(gb, state->now - 2);
    if (*shades != value && !gb->cgb_mode) {
        gb_ppu_before_change(gb, state->now - 2, CHANGES_PIXELS);
        if (!gb->is_color && state->ppu.next_step == STEP_END_DRAWING) {
            /* For one dot, a DMG shows the old and the new bits together. */
            *shades |= value;
            refresh_shades(gb);
            gb_ppu_before_change(gb, state->now - 1, CHANGES_PIXELS);
        }
        *shades = value;
        refresh_shades(gb);
    }
    *shades = value;
    if (address != BGP)
        gb_store(gb, &state->cells, cell, value, mark);
}

static int offset_of(const Gb *gb, uint16_t address) {
    bool for_objects = address >= OCPS;
    return (for_objects ? PALETTES_SIZE / 2 : 0) +
           (gb->state.ppu.palette_indexes[for_objects] & INDEX_MASK);
}

static bool reach(Gb *gb, int offset, bool is_write, uint8_t value) {
    Lock lock = gb_ppu_palette_lock(gb);
    return gb_report_access(gb,
                            (AccessFact){.memory = MEMORY_PALETTES,
                                         .address = {0, (uint16_t)offset},
                                         .lock = lock,
                                         .is_write = is_write,
                                         .value = value,
                                         .stored = gb->state.cells.values[CELL_PALETTES + offset]});
}

void gb_palettes_write(Gb *gb, uint16_t address, uint8_t value, Mark mark) {
    if (address <= OBP1) {
        write_shades(gb, address, value, mark);
        return;
    }
    uint8_t *index = &gb->state.ppu.palette_indexes[address >= OCPS];
    if (address == BCPS || address == OCPS) {
        *index = value & (AUTO_INCREMENT | INDEX_MASK);
        return;
    }
    int offset = offset_of(gb, address);
    if (reach(gb, offset, true, value)) {
        gb_ppu_before_change(gb, gb->state.now, CHANGES_PIXELS);
        gb_store(gb, &gb->state.cells, CELL_PALETTES + offset, value, mark);
        gb->colors[offset / 2] = cgb_color(gb, (size_t)offset / 2);
    }
    /* The index moves on even if the write was lost. */
    if (*index & AUTO_INCREMENT)
        *index = AUTO_INCREMENT | ((*index + 1) & INDEX_MASK);
}

uint8_t gb_palettes_peek(const Gb *gb, uint16_t address) {
    if (address == BCPS || address == OCPS)
        return 0x40 | gb->state.ppu.palette_indexes[address == OCPS];
    return gb->state.cells.values[CELL_PALETTES + offset_of(gb, address)];
}

uint8_t gb_palettes_read_data(Gb *gb, uint16_t address, Mark *mark) {
    int offset = offset_of(gb, address);
    if (!reach(gb, offset, false, 0))
        return 0xFF;
    *mark = gb->state.cells.marks[CELL_PALETTES + offset];
    return gb_palettes_peek(gb, address);
}
