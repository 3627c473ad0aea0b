#include "harness/image/image.h"

static size_t image_size(int width, int height) {
    return sizeof(Image) + (size_t)width * (size_t)height * sizeof(uint32_t);
}

Image *image_new(int width, int height) {
    Image *image = g_malloc0(image_size(width, height));
    image->width = width;
    image->height = height;
    return image;
}

Image *image_copy(const Image *image) {
    return g_memdup2(image, image_size(image->width, image->height));
}
