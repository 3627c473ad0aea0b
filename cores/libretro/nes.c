#include "cores/libretro/system.h"

enum {
    FOUR_SCORE = RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_JOYPAD, 0),
    SNES_PADS = RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_JOYPAD, 1),
    SNES_BUTTONS = STANDARD_BUTTONS | BUTTON_X | BUTTON_Y | BUTTON_L | BUTTON_R
};

const System libretro_system = {
    .type = &nes_core,
    .family = FAMILY_NES,
    .name = "cartcheck NES",
    .extensions = "nes",
    .aspect_ratio = 4.0F / 3,
    .model_option = {"cartcheck_nes_model", "Model (reload the game); auto|ntsc|pal|dendy"},
    .ram_key = "cartcheck_nes_ram",
    .ports = MAX_PADS,
    .devices =
        {
            {{"NES pad", RETRO_DEVICE_JOYPAD}, CONTROLLERS_STANDARD, 2, STANDARD_BUTTONS},
            {{"Four Score", FOUR_SCORE}, CONTROLLERS_FOUR_SCORE, 4, STANDARD_BUTTONS},
            {{"SNES pads", SNES_PADS}, CONTROLLERS_SNES, 2, SNES_BUTTONS},
        },
    .address_space = 0x10000,
    .windows =
        {
            {MEMORY_WORK_RAM, 0, 0x0000, 0x2000, RETRO_MEMDESC_SYSTEM_RAM},
            {MEMORY_CART_RAM, 0, 0x6000, 0x2000, RETRO_MEMDESC_SAVE_RAM},
        },
};
