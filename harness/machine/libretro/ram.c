#include "harness/machine/libretro/ram.h"

#include "harness/machine/libretro/host.h"

/* Where a memory shows in a core's map, and how much of it. */
typedef struct {
    size_t start, size;
} Window;

static const Window game_boy_windows[MEMORY_COUNT] = {
    [MEMORY_WORK_RAM] = {0xC000, 0x2000}, [MEMORY_HIGH_RAM] = {0xFF80, 0x7F},
    [MEMORY_VRAM] = {0x8000, 0x2000},     [MEMORY_OAM] = {0xFE00, 0xA0},
    [MEMORY_CART_RAM] = {0xA000, 0x2000},
};
static const Window nes_windows[MEMORY_COUNT] = {
    [MEMORY_WORK_RAM] = {0x0000, 0x800},
    [MEMORY_CART_RAM] = {0x6000, 0x2000},
};

/* By RetroAchievements' convention, a CGB's further banks of work RAM follow the address space. */
enum { FURTHER_BANKS = 0x10000 };

static Family console_family;
static RamImage power_on;

void ram_init(Core *fresh, Family family) {
    console_family = family;
    for (Memory memory = 0; memory < MEMORY_SAVE; memory++)
        power_on.memories[memory] = fresh->type->memory(fresh, memory);
}

static Span whole_memory(Memory memory) {
    if (memory == MEMORY_WORK_RAM)
        return host_memory(RETRO_MEMORY_SYSTEM_RAM);
    if (memory == MEMORY_CART_RAM)
        return host_memory(RETRO_MEMORY_SAVE_RAM);
    if (memory == MEMORY_VRAM && console_family == FAMILY_GAME_BOY)
        return host_memory(RETRO_MEMORY_VIDEO_RAM);
    return (Span){0};
}

static uint8_t *find_byte(Memory memory, size_t offset) {
    Span whole = whole_memory(memory);
    if (whole.size)
        return offset < whole.size ? whole.bytes + offset : NULL;
    /* SameBoy maps a full window of cartridge RAM, however little there is. */
    if (offset >= power_on.memories[memory].size)
        return NULL;
    Window window = (console_family == FAMILY_NES ? nes_windows : game_boy_windows)[memory];
    if (offset < window.size)
        return host_mapped_byte(window.start + offset);
    return memory == MEMORY_WORK_RAM ? host_mapped_byte(FURTHER_BANKS + offset - window.size)
                                     : NULL;
}

static bool exposes(Memory memory, size_t offset, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!find_byte(memory, offset + i))
            return false;
    return true;
}

bool ram_read(Memory memory, size_t offset, uint8_t *bytes, size_t count) {
    if (!exposes(memory, offset, count))
        return false;
    for (size_t i = 0; i < count; i++)
        bytes[i] = *find_byte(memory, offset + i);
    return true;
}

bool ram_write(Memory memory, size_t offset, const uint8_t *bytes, size_t count) {
    if (!exposes(memory, offset, count))
        return false;
    for (size_t i = 0; i < count; i++)
        *find_byte(memory, offset + i) = bytes[i];
    return true;
}

RamImage ram_at_power_on(void) {
    return power_on;
}

void ram_load(const RamImage *image) {
    for (Memory memory = 0; memory < MEMORY_SAVE; memory++)
        for (size_t i = 0; i < image->memories[memory].size; i++)
            ram_write(memory, i, &image->memories[memory].bytes[i], 1);
}

RamImage ram_set_aside(void) {
    RamImage image = {0};
    for (Memory memory = 0; memory < MEMORY_SAVE; memory++) {
        size_t size = MAX(power_on.memories[memory].size, whole_memory(memory).size);
        image.memories[memory] = (Span){g_malloc0(size), size};
        for (size_t i = 0; i < size; i++)
            ram_read(memory, i, &image.memories[memory].bytes[i], 1);
    }
    return image;
}

void ram_put_back(RamImage *image) {
    ram_load(image);
    for (Memory memory = 0; memory < MEMORY_SAVE; memory++)
        g_clear_pointer(&image->memories[memory].bytes, g_free);
}
