/* The one palette through which every NES picture goes, whichever core drew it. */
#pragma once

#include <stdint.h>

enum { NES_COLOR_COUNT = 512 };

/* 0x00RRGGBB for a colour number (bits 0-5) under red, green and blue emphasis (bits 6-8). */
uint32_t nes_color(unsigned index);
