/* The Game Boy's video hardware. The last two functions are in start.s. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

__sfr __at(0x00) P1;
__sfr __at(0x0F) IF;
__sfr __at(0x40) LCDC;
__sfr __at(0x44) LY;
__sfr __at(0x47) BGP;
__sfr __at(0x48) OBP0;
__sfr __at(0xFF) IE;

#define OBJECT_TILES ((uint8_t *)0x8000)
#define BACKGROUND_TILES ((uint8_t *)0x9000)
#define TILE_MAP ((uint8_t *)0x9800)

enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 144, TILE_SIZE = 8, TILE_MAP_SIZE = 32 };
enum { LCDC_ON = 0x80, LCDC_OBJECTS = 0x02, LCDC_BACKGROUND = 0x01, IE_VBLANK = 0x01 };
enum { OBJECTS = 40, OBJECT_X_OFFSET = 8, OBJECT_Y_OFFSET = 16, FLIP_X = 0x20, FLIP_Y = 0x40 };

typedef struct {
    uint8_t y, x, tile, attributes;
} Object;

/* Each VBlank sends these to the hardware. */
extern Object __at(0xC000) object_buffer[OBJECTS];
extern uint8_t scroll_x, scroll_y;

void screen_off(void);
void screen_on(void);
/* The screen must be off. */
void load_tiles(uint16_t size, const uint8_t *tiles, uint8_t *vram);

void send_objects(void);
/* Waits until the PPU allows it. */
void write_vram(uint8_t *address, uint8_t value);
