#include "cores/power_on.h"

#include <string.h>

/* SplitMix64. Goldens of ROMs that show junk depend on it, so it must never change. */
static uint64_t next_junk(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

void power_on_fill(RamFill fill, Memory memory, uint8_t *bytes, size_t size) {
    if (fill.kind != RAM_SEEDED) {
        memset(bytes, fill.kind == RAM_ONES ? 0xFF : 0x00, size);
        return;
    }
    uint64_t state = (uint64_t)fill.seed << 8 | memory;
    for (size_t done = 0; done < size; done += sizeof state) {
        uint64_t junk = next_junk(&state);
        if (size - done >= sizeof junk)
            memcpy(bytes + done, &junk, sizeof junk);
        else
            memcpy(bytes + done, &junk, size - done);
    }
}
