/* Turns places in the palette into the colours of the caller's picture. */
#include "cores/nes/ppu/parts.h"

static uint32_t color_at(const Nes *nes, unsigned address) {
    uint8_t mask = nes->state.ppu.mask;
    unsigned color = nes->state.ram[palette_index(address)] & (mask & MASK_GREYSCALE ? 0x30 : 0x3F);
    unsigned emphasis = mask >> 5;
    /* PAL chips have red and green the other way round. */
    if (nes->setup.model != MODEL_NTSC)
        emphasis = (emphasis & 4) | (emphasis & 1) << 1 | (emphasis & 2) >> 1;
    return nes->rgb[emphasis << 6 | color];
}

static uint32_t *output_row(const Nes *nes) {
    return nes->output->pixels + nes->state.ppu.line * SCREEN_WIDTH;
}

void nes_draw_pixels(Nes *nes, unsigned from_x, unsigned to_x) {
    PpuCache *video = &nes->video;
    if (!is_drawing(nes))
        return;
    if (!video->has_colors)
        for (unsigned index = 0; index < PALETTE_SIZE; index++)
            video->colors[index] = color_at(nes, index % 4 ? index : 0);
    video->has_colors = true;
    uint32_t *restrict row = output_row(nes);
#pragma GCC unroll 8
    for (size_t x = from_x; x < to_x; x++)
        row[x] = video->colors[video->pixels[x] % PALETTE_SIZE];
}

/* With rendering off, the screen shows whichever colour the address points at. */
void nes_draw_blank(Nes *nes, unsigned from_x, unsigned to_x) {
    if (!is_drawing(nes))
        return;
    unsigned address = nes->state.ppu.address & 0x3FFF;
    uint32_t color = color_at(nes, address >= PALETTE_ADDRESS ? address : 0);
    uint32_t *row = output_row(nes);
    for (size_t x = from_x; x < to_x; x++)
        row[x] = color;
}

/* Greyscale and emphasis act at the very output, and so catch two pixels still on their way. */
void nes_tint_changed(Nes *nes) {
    const NesPpu *ppu = &nes->state.ppu;
    nes->video.has_colors = false;
    if (ppu->line < SCREEN_HEIGHT && ppu->dot > 0)
        (ppu->rendering ? nes_draw_pixels : nes_draw_blank)(nes, later(ppu->dot, 3) - 3,
                                                            earlier(ppu->dot - 1, SCREEN_WIDTH));
}
