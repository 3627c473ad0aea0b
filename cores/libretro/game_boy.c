#include "cores/libretro/system.h"

const System libretro_system = {
    .type = &gb_core,
    .family = FAMILY_GAME_BOY,
    .name = "cartcheck Game Boy",
    .extensions = "gb|gbc",
    .aspect_ratio = 10.0F / 9,
    .model_option = {"cartcheck_gb_model", "Model (reload the game); auto|dmg|cgb|agb"},
    .ram_key = "cartcheck_gb_ram",
    .ports = 1,
    .devices = {{{"Game Boy", RETRO_DEVICE_JOYPAD}, CONTROLLERS_STANDARD, 1, STANDARD_BUTTONS}},
    .address_space = 0x20000,
    .windows =
        {
            {MEMORY_WORK_RAM, 0, 0xC000, 0x2000, RETRO_MEMDESC_SYSTEM_RAM},
            {MEMORY_HIGH_RAM, 0, 0xFF80, 0x80, 0},
            {MEMORY_CART_RAM, 0, 0xA000, 0x2000, RETRO_MEMDESC_SAVE_RAM},
            {MEMORY_VRAM, 0, 0x8000, 0x2000, RETRO_MEMDESC_VIDEO_RAM | RETRO_MEMDESC_CONST},
            {MEMORY_OAM, 0, 0xFE00, 0x100, RETRO_MEMDESC_CONST},
            /* A map cannot switch banks, so by custom a CGB's banks 2 to 7 lie above the rest. */
            {MEMORY_WORK_RAM, 0x2000, 0x10000, 0x8000, RETRO_MEMDESC_SYSTEM_RAM},
        },
};
