/* The small description of a console against which everything shared is written. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { FAMILY_GAME_BOY, FAMILY_NES } Family;

typedef enum {
    MODEL_DMG,
    MODEL_CGB,
    MODEL_AGB,
    MODEL_NTSC,
    MODEL_PAL,
    MODEL_DENDY,
    MODEL_COUNT
} Model;

enum { MAX_SCREEN_PIXELS = 256 * 240, MAX_SPRITES = 64, MAX_PADS = 4 };

typedef struct {
    Model model;
    Family family;
    const char *name; /* as --model spells it */
    int width, height;
    int lines, dots_per_line;
    int frame_cycles;  /* rounded up; twice as many at double speed */
    int vblank_cycles; /* likewise */
    int sprites_per_line, sprites_in_all;
    int pads;
    double frames_per_second;
} Console;

const Console *console_for(Model model);

/* The bits are libretro's joypad numbers, which are the order in which an SNES pad reports. */
typedef enum {
    BUTTON_B = 1 << 0,
    BUTTON_Y = 1 << 1,
    BUTTON_SELECT = 1 << 2,
    BUTTON_START = 1 << 3,
    BUTTON_UP = 1 << 4,
    BUTTON_DOWN = 1 << 5,
    BUTTON_LEFT = 1 << 6,
    BUTTON_RIGHT = 1 << 7,
    BUTTON_A = 1 << 8,
    BUTTON_X = 1 << 9,
    BUTTON_L = 1 << 10,
    BUTTON_R = 1 << 11,
} Button;

typedef struct {
    uint16_t held[MAX_PADS];
} Pads;

/* What is plugged into an NES. */
typedef enum { CONTROLLERS_STANDARD, CONTROLLERS_FOUR_SCORE, CONTROLLERS_SNES } Controllers;

enum { BANK_MAPPED = -1 };

/* A CPU address and the bank behind it, or BANK_MAPPED for whichever is switched in.
 * ROM banks count in units of Cartridge.bank_size. Memory without banks is in bank 0. */
typedef struct {
    int16_t bank;
    uint16_t offset;
} Address;

typedef enum {
    MEMORY_WORK_RAM,
    MEMORY_HIGH_RAM,
    MEMORY_VRAM,     /* NES: the nametables */
    MEMORY_TILE_RAM, /* NES: CHR RAM */
    MEMORY_OAM,
    MEMORY_PALETTES, /* CGB: 64 bytes of background colours, then 64 of object colours */
    MEMORY_CART_RAM, /* with or without a battery */
    MEMORY_SAVE,     /* what outlives the power: battery RAM or flash, as a save file holds it */
    MEMORY_CLOCK,    /* MBC3: its five counters, then the five as last latched */
    MEMORY_COUNT
} Memory;

typedef struct {
    uint8_t slot;
    int16_t x, y; /* of the top left pixel on the screen */
    uint8_t width, height;
    uint8_t tile, attributes; /* as in OAM */
    uint8_t palette, bank;
    bool flip_x, flip_y, behind_background;
} Sprite;

/* A cell of a tile map. */
typedef struct {
    uint16_t map_address;
    uint8_t tile, palette, bank;
    bool flip_x, flip_y, in_window;
} Tile;
