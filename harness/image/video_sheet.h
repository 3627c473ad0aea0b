/* Pictures of what video memory holds. */
#pragma once

#include "cores/video.h"
#include "harness/image/image.h"

typedef enum { SHEET_TILES, SHEET_MAPS, SHEET_SPRITES, SHEET_PALETTES, SHEET_ALL } Sheet;

/* As users spell them. Ends with NULL. */
extern const char *const sheet_names[];

typedef struct {
    Family family;
    Video video;
    Sprite sprites[MAX_SPRITES];
    size_t sprite_count;
} VideoMemory;

Image *video_sheet(const VideoMemory *memory, Sheet sheet);
