/* A picture as the console put it out. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    int width, height;
    uint32_t pixels[]; /* 0x00RRGGBB, row after row */
} Image;

/* Black. Free with g_free. */
Image *image_new(int width, int height);
Image *image_copy(const Image *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_free)
