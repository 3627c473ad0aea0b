#include "harness/image/png.h"

#include "harness/image/compare.h"

#include <criterion/criterion.h>
#include <png.h>

enum { BIT_DEPTH_AT = 24, COLOUR_TYPE_AT = 25 };

static Image *picture_of(int colours) {
    Image *image = image_new(37, 19);
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = (uint32_t)(i % colours) * 0x3F07U;
    return image;
}

Test(png, keeps_every_pixel_in_the_fewest_bits) {
    const int cases[][3] = {{2, 1, PNG_COLOR_TYPE_PALETTE},
                            {4, 2, PNG_COLOR_TYPE_PALETTE},
                            {256, 8, PNG_COLOR_TYPE_PALETTE},
                            {257, 8, PNG_COLOR_TYPE_RGB}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Image) image = picture_of(cases[i][0]);
        g_autoptr(GBytes) png = image_encode(image);
        const uint8_t *bytes = g_bytes_get_data(png, NULL);
        cr_assert_eq(bytes[BIT_DEPTH_AT], cases[i][1]);
        cr_assert_eq(bytes[COLOUR_TYPE_AT], cases[i][2]);
        g_autoptr(Image) read = image_decode(png, "a.png", NULL);
        cr_assert(image_compare(image, read, &(Comparison){0}).matches);
    }
}

Test(png, reads_sixteen_bit_grey_as_it_stands_whatever_its_gamma) {
    const uint16_t greys[] = {0x5555, 0xAAAA};
    png_image linear = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_LINEAR_Y};
    uint8_t bytes[256];
    png_alloc_size_t size = sizeof bytes;
    cr_assert(png_image_write_to_memory(&linear, bytes, &size, 0, greys, 0, NULL));
    g_autoptr(GBytes) png = g_bytes_new(bytes, size);
    g_autoptr(Image) image = image_decode(png, "a.png", NULL);
    cr_assert(image->pixels[0] == 0x555555 && image->pixels[1] == 0xAAAAAA);
}

Test(png, refuses_a_file_that_is_cut_anywhere) {
    g_autoptr(Image) image = picture_of(4);
    g_autoptr(GBytes) png = image_encode(image);
    for (gsize size = 0; size < g_bytes_get_size(png); size++) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(png, 0, size);
        g_autoptr(GError) error = NULL;
        cr_assert_null(image_decode(part, "a.png", &error));
        cr_assert_not_null(strstr(error->message, "a.png"));
    }
}
