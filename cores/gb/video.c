#include "cores/gb/inspect.h"
#include "cores/gb/pixels.h"

#include <string.h>

enum { PATTERNS_PER_BANK = 384, MAP_SIDE = 32 };

static MapCell map_cell(const Gb *gb, unsigned address) {
    uint8_t attributes = map_attributes(gb, address);
    unsigned start = tile_row_address(gb->state.ppu.lcdc, vram(gb)[address], 0, 0);
    unsigned pattern = (attributes & ATTRIBUTE_BANK ? PATTERNS_PER_BANK : 0) + start / TILE_BYTES;
    return (MapCell){(uint16_t)pattern, attributes & ATTRIBUTE_PALETTE,
                     attributes & ATTRIBUTE_FLIP_X, attributes & ATTRIBUTE_FLIP_Y};
}

void gb_video(Core *core, Video *video) {
    const Gb *gb = (Gb *)core;
    *video = (Video){.banks = gb->cgb_mode ? 2 : 1,
                     .patterns_per_bank = PATTERNS_PER_BANK,
                     .palettes = {gb->cgb_mode ? MAX_PALETTES : 1, gb->cgb_mode ? MAX_PALETTES : 2},
                     .map_rows = MAP_SIDE};
    for (int bank = 0; bank < video->banks; bank++)
        memcpy(video->patterns + bank * PATTERNS_PER_BANK, vram(gb) + bank * VRAM_BANK,
               PATTERNS_PER_BANK * sizeof *video->patterns);
    memcpy(video->colors, gb->colors, sizeof video->colors);
    for (unsigned row = 0; row < MAP_SIDE; row++)
        for (unsigned column = 0; column < MAP_COLUMNS; column++)
            video->map[row][column] =
                map_cell(gb, map_address(column >= MAP_SIDE, column, (uint8_t)(row * TILE_SIDE)));
}
