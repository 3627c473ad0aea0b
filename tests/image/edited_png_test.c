/* A golden must still match after an optimiser or an editor has saved it in its own way. */
#include "harness/image/compare.h"
#include "harness/image/png.h"

#include <criterion/criterion.h>
#include <png.h>

enum { SIDE = 19, SHADES = 4 };

static int shade_at(int x, int y) {
    return (x * x + y * 3) % SHADES;
}

static void append_bytes(png_structp png, png_bytep bytes, size_t count) {
    g_byte_array_append(png_get_io_ptr(png), bytes, (guint)count);
}

static void fill_row(uint8_t *row, int y, int type, int depth, int channels) {
    for (int i = 0; i < SIDE * channels; i++) {
        int shade = shade_at(i / channels, y);
        bool is_alpha = type & PNG_COLOR_MASK_ALPHA && i % channels == channels - 1;
        int value = is_alpha                         ? 0xFF
                    : type == PNG_COLOR_TYPE_PALETTE ? shade
                                                     : shade * ((1 << MIN(depth, 8)) - 1) / 3;
        memset(depth == 16 ? row + 2 * i : row + i, value, depth == 16 ? 2 : 1);
    }
}

static GBytes *save_as(int type, int depth, int interlacing) {
    static const png_color greys[SHADES] = {
        {0, 0, 0}, {85, 85, 85}, {170, 170, 170}, {255, 255, 255}};
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_bytes, NULL);
    png_set_IHDR(png, info, SIDE, SIDE, depth, type, interlacing, 0, 0);
    png_set_gAMA(png, info, 0.7);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, greys, SHADES);
    png_write_info(png, info);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes--;) {
        for (int y = 0; y < SIDE; y++) {
            uint8_t row[SIDE * 8];
            fill_row(row, y, type, depth, png_get_channels(png, info));
            png_write_row(png, row);
        }
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}

Test(png, reads_every_way_of_saving_one_picture_alike) {
    const int ways[][2] = {{PNG_COLOR_TYPE_PALETTE, 2}, {PNG_COLOR_TYPE_PALETTE, 8},
                           {PNG_COLOR_TYPE_GRAY, 2},    {PNG_COLOR_TYPE_GRAY, 4},
                           {PNG_COLOR_TYPE_GRAY, 16},   {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
                           {PNG_COLOR_TYPE_RGB, 8},     {PNG_COLOR_TYPE_RGB, 16},
                           {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16}};
    g_autoptr(Image) original = image_new(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        original->pixels[i] = (uint32_t)shade_at(i % SIDE, i / SIDE) * 0x555555;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(ways); i++) {
        g_autoptr(GBytes) png = save_as(ways[i / 2][0], ways[i / 2][1], (int)(i % 2));
        g_autoptr(Image) read = image_decode(png, "a.png", NULL);
        cr_assert(image_compare(original, read, &(Comparison){0}).matches, "way %zu", i);
    }
}
