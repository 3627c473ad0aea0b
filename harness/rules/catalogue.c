#include "harness/rules/catalogue.h"

const char *const rule_names[RULE_COUNT + 1] = {
    [RULE_VBLANK_OVERRUN] = "vblank-overrun",
    [RULE_VRAM_BLOCKED] = "vram-blocked",
    [RULE_OAM_BLOCKED] = "oam-blocked",
    [RULE_PALETTE_BLOCKED] = "palette-blocked",
    [RULE_SPRITE_LINE_LIMIT] = "sprite-line-limit",
    [RULE_SPRITE_COUNT_LIMIT] = "sprite-count-limit",
    [RULE_UNINITIALIZED] = "uninitialized",
    [RULE_CRASH] = "crash",
    [RULE_HDMA_MISALIGNED] = "hdma-misaligned",
    [RULE_HDMA_OVERRUN] = "hdma-overrun",
    [RULE_HDMA_RANGE] = "hdma-range",
    [RULE_HDMA_BANK_SWITCH] = "hdma-bank-switch",
    [RULE_HDMA_STALLED] = "hdma-stalled",
    [RULE_LCD_OFF] = "lcd-off",
    [RULE_PPU_WARMUP] = "ppu-warmup",
    [RULE_TWIN_DIVERGED] = "twin-diverged",
};
