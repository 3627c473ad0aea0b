#include "harness/explore/novelty.h"

#include <string.h>

/* Regions share one hashed set, which is emptied before it is so full as to hide much. */
enum { REGIONAL_BITS = 26, REGIONAL_LIMIT = 1 << (REGIONAL_BITS - 2), FINE_VALUES = 32 };

struct Novelty {
    uint8_t *seen;    /* a bit for each value of each variable */
    uint16_t *counts; /* of those, for each variable */
    uint8_t *regional;
    uint32_t regional_count;
};

Novelty *novelty_new(size_t variable_count) {
    Novelty *novelty = g_new0(Novelty, 1);
    novelty->seen = g_malloc0_n(variable_count, 256 / 8);
    novelty->counts = g_new0(uint16_t, variable_count);
    novelty->regional = g_malloc0((1 << REGIONAL_BITS) / 8);
    return novelty;
}

void novelty_free(Novelty *novelty) {
    g_free(novelty->seen);
    g_free(novelty->counts);
    g_free(novelty->regional);
    g_free(novelty);
}

/* Returns whether it was clear. */
static gboolean set_bit(uint8_t *bits, uint32_t index) {
    uint8_t before = bits[index / 8];
    bits[index / 8] |= 1 << index % 8;
    return bits[index / 8] != before;
}

News novelty_add(Novelty *novelty, guint region, const uint32_t *values, size_t count) {
    News news = {0};
    for (size_t i = 0; i < count; i++) {
        uint16_t *known = &novelty->counts[values[i] >> 8];
        if (set_bit(novelty->seen, values[i]) &&
            (++*known < news.fewest_values || !news.fewest_values))
            news.fewest_values = *known;
        /* One with many values is a position, a timer or noise, and eight of those are as one. */
        uint64_t key = (uint64_t)region << 32 | (*known > FINE_VALUES ? values[i] | 7 : values[i]);
        news.new_to_region += (unsigned)set_bit(
            novelty->regional, (uint32_t)(key * 0x9E3779B97F4A7C15 >> (64 - REGIONAL_BITS)));
    }
    novelty->regional_count += news.new_to_region;
    if (novelty->regional_count > REGIONAL_LIMIT) {
        memset(novelty->regional, 0, (1 << REGIONAL_BITS) / 8);
        novelty->regional_count = 0;
    }
    return news;
}
