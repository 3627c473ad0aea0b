#include "harness/explore/reach.h"

#include <string.h>

Reach reach_start(const Rom *rom) {
    return (Reach){.reached = g_malloc0(rom->size),
                   .size = rom->size,
                   .bank_size = rom->cartridge.bank_size,
                   .family = rom->cartridge.family};
}

void reach_clear(Reach *reach) {
    g_free(reach->reached);
}

CodeSpan reach_stretch(const Reach *reach, Address first, Address last) {
    bool is_rom = (first.offset >= 0x8000) == (reach->family == FAMILY_NES);
    uint32_t within_bank = first.offset & (reach->bank_size - 1);
    uint32_t size = (uint16_t)(last.offset - first.offset) + 1U;
    uint32_t start = (uint32_t)first.bank * reach->bank_size + within_bank;
    /* A bank switch under the CPU leaves it unknown where the one bank gave way to the other. */
    if (!is_rom || first.bank != last.bank || within_bank + size > reach->bank_size ||
        (size_t)start + size > reach->size)
        return (CodeSpan){0};
    return (CodeSpan){start, size};
}

bool reach_lacks(const Reach *reach, CodeSpan stretch) {
    return memchr(reach->reached + stretch.start, 0, stretch.size);
}

uint32_t reach_add(Reach *reach, CodeSpan stretch) {
    uint32_t added = 0;
    for (uint8_t *flag = reach->reached + stretch.start; stretch.size--; *flag++ = 1)
        added += !*flag;
    reach->count += added;
    return added;
}
