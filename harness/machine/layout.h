/* Which byte of which memory a CPU address stands for. */
#pragma once

#include "harness/machine/rom.h"

typedef struct {
    Memory memory;
    size_t offset;
    size_t extent; /* how many bytes from here lie together, in this memory or outside all */
} Location;

#define NOT_RAM MEMORY_COUNT

/* `memory` is NOT_RAM for ROM and registers, and where the bank is needed but is BANK_MAPPED. */
Location layout_locate(const Rom *rom, Model model, Address address);

/* NULL unless the address is in ROM, and its bank is given or cannot change. */
const uint8_t *layout_rom_byte(const Rom *rom, Address address);
