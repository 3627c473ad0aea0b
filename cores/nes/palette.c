/* Decodes the 2C02's composite signal as an ideal television would. Goldens depend on the result,
 * so the arithmetic is all in integers and must never change. */
#include "cores/nes/palette.h"

#include <stdbool.h>

enum { PHASES = 12, BLACK_MILLIVOLTS = 312, WHITE_MILLIVOLTS = 1100, UNIT = 1000 };

/* Each hue is a square wave that is high for its own half of the colour clock. */
static bool is_high(unsigned hue, unsigned phase) {
    return (hue + phase) % PHASES < PHASES / 2;
}

/* An emphasis bit dims the signal during the opposite hue: cyan, magenta or yellow. */
static bool is_dimmed(unsigned emphasis, unsigned phase) {
    return (emphasis & 1 && is_high(12, phase)) || (emphasis & 2 && is_high(4, phase)) ||
           (emphasis & 4 && is_high(8, phase));
}

static int millivolts(unsigned index, unsigned phase) {
    static const int16_t levels[2][2][4] = {
        {{228, 312, 552, 880}, {616, 840, 1100, 1100}},
        {{192, 256, 448, 712}, {500, 676, 896, 896}},
    };
    unsigned hue = index & 15;
    bool high = hue == 0 || (hue < 13 && is_high(hue, phase));
    return levels[is_dimmed(index >> 6, phase)][high][index >> 4 & 3];
}

static uint32_t channel(int64_t signal) {
    const int64_t white = (int64_t)(WHITE_MILLIVOLTS - BLACK_MILLIVOLTS) * PHASES * UNIT * UNIT;
    if (signal <= 0)
        return 0;
    return signal >= white ? 255 : (uint32_t)((signal * 255 + white / 2) / white);
}

uint32_t nes_color(unsigned index) {
    /* The cosine of 15 - 30 * phase degrees, which puts hue 8 on the colour burst. */
    static const int16_t carrier[PHASES] = {966,  966,  707,  259,  -259, -707,
                                            -966, -966, -707, -259, 259,  707};
    unsigned color = index & 0x3F;
    if ((color & 15) > 13 || color == 0x0D || color == 0x1D)
        return 0;

    int64_t luma = 0, blueness = 0, redness = 0;
    for (unsigned phase = 0; phase < PHASES; phase++) {
        int64_t level = millivolts(index, phase) - BLACK_MILLIVOLTS;
        luma += level * UNIT * UNIT;
        blueness += 2 * level * carrier[phase];
        redness += 2 * level * carrier[(phase + 3) % PHASES];
    }
    return channel(luma + 1140 * redness) << 16 |
           channel(luma - 395 * blueness - 581 * redness) << 8 | channel(luma + 2032 * blueness);
}
