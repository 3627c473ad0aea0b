#include "hardware.h"

#include <string.h>

Object __at(0xC000) object_buffer[OBJECTS];
uint8_t scroll_x, scroll_y;

/* The size comes first, to be passed in a register: SDCC 4.2 pushes the constant 208 as 144. */
void load_tiles(uint16_t size, const uint8_t *tiles, uint8_t *vram) {
    memcpy(vram, tiles, size);
}

void screen_off(void) {
    __asm__("di");
    while (LCDC & LCDC_ON && LY != SCREEN_HEIGHT)
        continue;
    LCDC = 0;
}

void screen_on(void) {
    BGP = 0xE4;  /* white, light, dark, black */
    OBP0 = 0xD0; /* clear, white, light, black */
    send_objects();
    LCDC = LCDC_ON | LCDC_OBJECTS | LCDC_BACKGROUND;
    IF = 0;
    IE = IE_VBLANK;
    __asm__("ei");
}
