/* Fetches the background's tiles, and shifts out their pixels. */
#include "cores/nes/ppu/parts.h"

#include <string.h>

/* Interleaves two bit planes and a palette into eight pixels of four bits. */
static uint32_t tile_pixels(const NesPpu *ppu) {
    uint64_t planes = (uint64_t)ppu->tile_high << 32 | ppu->tile_low;
    planes = (planes | planes << 12) & 0x000F000F000F000F;
    planes = (planes | planes << 6) & 0x0303030303030303;
    planes = (planes | planes << 3) & 0x1111111111111111;
    return (uint32_t)(planes | planes >> 31) | ppu->tile_palette * 0x44444444U;
}

static void load_tile(NesPpu *ppu) {
    ppu->shifter = (ppu->shifter & 0xFFFFFFFF00000000) | tile_pixels(ppu);
    ppu->shifter_palette = ppu->tile_palette;
    ppu->address = scrolled_right(ppu->address, 1);
}

static unsigned pattern_address(const NesPpu *ppu) {
    return tile_address(ppu, ppu->tile) | ppu->address >> 12;
}

static void run_dot(Nes *nes, unsigned dot, bool wants_pixels) {
    NesPpu *ppu = &nes->state.ppu;
    if (wants_pixels)
        nes->video.pixels[dot - 1] = ppu->shifter >> (60 - 4 * ppu->fine_x) & 15;
    /* A one comes in behind the high plane, and shows if a load is missed. */
    ppu->shifter = ppu->shifter << 4 | ppu->shifter_palette << 2 | 2;

    unsigned fetch = (dot - 1) / 2 % 4;
    unsigned address = fetch == 0   ? nametable_address(ppu->address)
                       : fetch == 1 ? attribute_address(ppu->address)
                                    : pattern_address(ppu) + 8 * (fetch - 2);
    uint8_t value = fetch_on_dot(nes, dot, address);
    switch (dot % 8) {
    case 2: ppu->tile = value; break;
    case 4: ppu->tile_palette = palette_in(value, ppu->address); break;
    case 6: ppu->tile_low = value; break;
    case 0:
        ppu->tile_high = value;
        load_tile(ppu);
        break;
    default: break;
    }
}

static void put_eight_pixels(uint8_t *pixels, uint32_t nibbles) {
    uint64_t bytes = nibbles;
    bytes = (bytes | bytes << 16) & 0x0000FFFF0000FFFF;
    bytes = (bytes | bytes << 8) & 0x00FF00FF00FF00FF;
    bytes = (bytes | bytes << 4) & 0x0F0F0F0F0F0F0F0F;
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    memcpy(pixels, &bytes, sizeof bytes);
}

static void run_tiles(Nes *nes, unsigned dot, unsigned count, bool wants_pixels) {
    NesPpu *ppu = &nes->state.ppu;
    /* Within a run of tiles, A12 is never low for long enough to count after the first. */
    drive_bus(nes, dot, NAMETABLE_ADDRESS);
    drive_bus(nes, dot + 4, pattern_address(ppu));
    /* The shifter holds only the last two. */
    if (!wants_pixels && count > 2) {
        ppu->address = scrolled_right(ppu->address, count - 2);
        dot += 8 * (count - 2);
        count = 2;
    }
    for (; count; count--, dot += 8) {
        if (wants_pixels)
            put_eight_pixels(&nes->video.pixels[dot - 1],
                             (uint32_t)(ppu->shifter >> (32 - 4 * ppu->fine_x)));
        ppu->tile = *video_byte(nes, nametable_address(ppu->address));
        ppu->tile_palette =
            palette_in(*video_byte(nes, attribute_address(ppu->address)), ppu->address);
        const uint8_t *pattern = video_byte(nes, pattern_address(ppu));
        ppu->tile_low = pattern[0];
        ppu->tile_high = pattern[8];
        ppu->shifter <<= 32;
        load_tile(ppu);
    }
    drive_bus_for_tile(nes, dot - 8, pattern_address(ppu));
}

void nes_background_run(Nes *nes, unsigned from, unsigned to, bool wants_pixels) {
    NesPpu *ppu = &nes->state.ppu;
    unsigned dot = from;
    while (dot < to) {
        unsigned tiles = dot % 8 == 1 ? (to - dot) / 8 : 0;
        if (tiles)
            run_tiles(nes, dot, tiles, wants_pixels);
        else
            run_dot(nes, dot, wants_pixels);
        dot += tiles ? 8 * tiles : 1;
    }
    if (to == DOT_SPRITE_FETCH)
        ppu->address = scrolled_down(ppu->address);

    unsigned hidden_until = !(ppu->mask & MASK_BACKGROUND)     ? to
                            : ppu->mask & MASK_LEFT_BACKGROUND ? 0
                                                               : earlier(to, 9);
    if (wants_pixels && hidden_until > from)
        memset(&nes->video.pixels[from - 1], 0, hidden_until - from);
}
