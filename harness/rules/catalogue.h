/* The rules by name. Each has a section of the same name in docs/rules.md. */
#pragma once

typedef enum {
    RULE_VBLANK_OVERRUN,
    RULE_VRAM_BLOCKED,
    RULE_OAM_BLOCKED,
    RULE_PALETTE_BLOCKED,
    RULE_SPRITE_LINE_LIMIT,
    RULE_SPRITE_COUNT_LIMIT,
    RULE_UNINITIALIZED,
    RULE_CRASH,
    RULE_HDMA_MISALIGNED,
    RULE_HDMA_OVERRUN,
    RULE_HDMA_RANGE,
    RULE_HDMA_BANK_SWITCH,
    RULE_HDMA_STALLED,
    RULE_LCD_OFF,
    RULE_PPU_WARMUP,
    RULE_TWIN_DIVERGED,
    RULE_COUNT
} Rule;

/* Ends with NULL. */
extern const char *const rule_names[RULE_COUNT + 1];
