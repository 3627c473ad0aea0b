#include "cores/console.h"

#define GAME_BOY(id, spelling)                                                                     \
    [id] = {.model = (id),                                                                         \
            .family = FAMILY_GAME_BOY,                                                             \
            .name = (spelling),                                                                    \
            .width = 160,                                                                          \
            .height = 144,                                                                         \
            .lines = 154,                                                                          \
            .dots_per_line = 456,                                                                  \
            .frame_cycles = 17556,                                                                 \
            .vblank_cycles = 1140,                                                                 \
            .sprites_per_line = 10,                                                                \
            .sprites_in_all = 40,                                                                  \
            .pads = 1,                                                                             \
            .frames_per_second = 4194304.0 / 70224}

#define NES(id, spelling, line_count, frame, vblank, rate)                                         \
    [id] = {.model = (id),                                                                         \
            .family = FAMILY_NES,                                                                  \
            .name = (spelling),                                                                    \
            .width = 256,                                                                          \
            .height = 240,                                                                         \
            .lines = (line_count),                                                                 \
            .dots_per_line = 341,                                                                  \
            .frame_cycles = (frame),                                                               \
            .vblank_cycles = (vblank),                                                             \
            .sprites_per_line = 8,                                                                 \
            .sprites_in_all = 64,                                                                  \
            .pads = 4,                                                                             \
            .frames_per_second = (rate)}

static const Console consoles[MODEL_COUNT] = {
    GAME_BOY(MODEL_DMG, "dmg"),
    GAME_BOY(MODEL_CGB, "cgb"),
    GAME_BOY(MODEL_AGB, "agb"),
    NES(MODEL_NTSC, "ntsc", 262, 29781, 2273, 60.0988),
    NES(MODEL_PAL, "pal", 312, 33248, 7459, 50.0070),
    NES(MODEL_DENDY, "dendy", 312, 35464, 2273, 50.0070),
};

const Console *console_for(Model model) {
    return &consoles[model];
}
