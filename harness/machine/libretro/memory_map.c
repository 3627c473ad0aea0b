#include "harness/machine/libretro/memory_map.h"

#include <glib.h>

static size_t lowest_bit(size_t bits) {
    return bits & -bits;
}

static bool claims(const struct retro_memory_descriptor *descriptor, size_t address) {
    if (descriptor->addrspace && descriptor->addrspace[0])
        return false;
    if (descriptor->select)
        return ((address ^ descriptor->start) & descriptor->select) == 0;
    /* The bits of `start` always select. mGBA gives the length of all banks of cartridge RAM. */
    size_t window = descriptor->start ? lowest_bit(descriptor->start) : descriptor->len;
    return address - descriptor->start < MIN(descriptor->len, window);
}

/* Each disconnected bit drops out, and the bits above it move down. */
static size_t pick_off(size_t address, size_t disconnect) {
    while (disconnect) {
        size_t below = lowest_bit(disconnect) - 1;
        address = (address & below) | (address >> 1 & ~below);
        disconnect = (disconnect & (disconnect - 1)) >> 1;
    }
    return address;
}

uint8_t *memory_map_find(const struct retro_memory_descriptor *descriptors, size_t count,
                         size_t address) {
    for (const struct retro_memory_descriptor *descriptor = descriptors; count--; descriptor++) {
        if (!claims(descriptor, address))
            continue;
        if (!descriptor->ptr || descriptor->flags & RETRO_MEMDESC_CONST)
            return NULL;
        size_t offset = pick_off(address - descriptor->start, descriptor->disconnect);
        while (descriptor->len && offset >= descriptor->len)
            offset -= (size_t)1 << g_bit_nth_msf(offset, -1);
        return (uint8_t *)descriptor->ptr + descriptor->offset + offset;
    }
    return NULL;
}
