#include "cores/libretro/memory_map.h"

void memory_map_declare(Core *core, retro_environment_t environment) {
    /* A frontend may keep this pointer. */
    static struct retro_memory_descriptor descriptors[MAX_WINDOWS];

    struct retro_memory_map map = {.descriptors = descriptors};
    for (size_t i = 0; i < MAX_WINDOWS && libretro_system.windows[i].size; i++) {
        const Window *window = &libretro_system.windows[i];
        Span memory = core->type->memory(core, window->memory);
        if (memory.size <= window->offset)
            continue;
        size_t length = memory.size - window->offset;
        descriptors[map.num_descriptors++] = (struct retro_memory_descriptor){
            .flags = window->flags,
            .ptr = memory.bytes,
            .offset = window->offset,
            .start = window->start,
            .select = libretro_system.address_space - window->size,
            .len = length < window->size ? length : window->size,
        };
    }
    environment(RETRO_ENVIRONMENT_SET_MEMORY_MAPS, &map);
}
