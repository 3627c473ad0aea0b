/* The RAM that the process's libretro core lets us reach. */
#pragma once

#include "cores/core.h"

/* `fresh` is a built-in core that has not run, and shows what there is and how it begins. */
void ram_init(Core *fresh, Family family);

/* All or nothing: false unless the core exposes every byte. */
bool ram_read(Memory memory, size_t offset, uint8_t *bytes, size_t count);
bool ram_write(Memory memory, size_t offset, const uint8_t *bytes, size_t count);

/* As much as the core exposes of all memories. */
typedef struct {
    Span memories[MEMORY_COUNT];
} RamImage;

RamImage ram_at_power_on(void);
void ram_load(const RamImage *image);
/* For RAM to outlast something that would change it. Putting it back frees the copy. */
RamImage ram_set_aside(void);
void ram_put_back(RamImage *image);
