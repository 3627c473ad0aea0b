#include "harness/image/png.h"

#include "harness/support/files.h"

#include <png.h>
#include <string.h>

enum { MAX_SIDE = 8192, MAX_FILE_SIZE = 64 * MEBIBYTE, SIGNATURE_SIZE = 8, MAX_COLOURS = 256 };

typedef struct {
    const uint8_t *next;
    size_t left;
    Image *image;
    char problem[128];
} Decoder;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    Decoder *decoder = png_get_io_ptr(png);
    if (count > decoder->left)
        png_error(png, "the file is cut short");
    memcpy(bytes, decoder->next, count);
    decoder->next += count;
    decoder->left -= count;
}

static void stop_decoding(png_structp png, png_const_charp problem) {
    Decoder *decoder = png_get_error_ptr(png);
    g_strlcpy(decoder->problem, problem, sizeof decoder->problem);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png G_GNUC_UNUSED, png_const_charp text G_GNUC_UNUSED) {
}

static uint32_t over_black(const uint8_t rgba[4]) {
    uint32_t red = rgba[0];
    uint32_t green = rgba[1];
    uint32_t blue = rgba[2];
    uint32_t alpha = rgba[3];
    if (alpha == 255)
        return red << 16 | green << 8 | blue;
    return (red * alpha / 255) << 16 | (green * alpha / 255) << 8 | blue * alpha / 255;
}

static void read_pixels(png_structp png, png_infop info, Decoder *decoder) {
    png_read_info(png, info);
    png_uint_32 width = png_get_image_width(png, info);
    png_uint_32 height = png_get_image_height(png, info);
    if (width > MAX_SIDE || height > MAX_SIDE)
        png_error(png, "it has more than 8,192 pixels a side");
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    Image *image = decoder->image = image_new((int)width, (int)height);
    while (passes--)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)&image->pixels[y * width], NULL);
    png_read_end(png, NULL);
    for (size_t i = 0; i < (size_t)width * height; i++)
        image->pixels[i] = over_black((const uint8_t *)&image->pixels[i]);
}

static void decode(Decoder *decoder) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, stop_decoding, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, decoder, read_bytes);
    if (setjmp(png_jmpbuf(png)))
        g_clear_pointer(&decoder->image, g_free);
    else
        read_pixels(png, info, decoder);
    png_destroy_read_struct(&png, &info, NULL);
}

Image *image_decode(GBytes *png, const char *name, GError **error) {
    Decoder decoder = {0};
    decoder.next = g_bytes_get_data(png, &decoder.left);
    if (decoder.left < SIGNATURE_SIZE || png_sig_cmp(decoder.next, 0, SIGNATURE_SIZE)) {
        fail(error, "%s is %s", name, decoder.left ? "not a PNG picture" : "empty");
        return NULL;
    }
    decode(&decoder);
    if (!decoder.image)
        fail(error, "cannot read the picture %s: %s", name, decoder.problem);
    return decoder.image;
}

Image *image_load(const char *path, GError **error) {
    g_autoptr(GBytes) png = file_read(path, MAX_FILE_SIZE, error);
    return png ? image_decode(png, path, error) : NULL;
}

typedef struct {
    uint32_t colours[MAX_COLOURS];
    int count;
} Palette;

/* False if there are too many colours. */
static bool index_colours(const Image *image, Palette *palette, uint8_t *indexes) {
    int index = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        uint32_t colour = image->pixels[i];
        if (!i || colour != palette->colours[index]) {
            for (index = 0; index < palette->count && palette->colours[index] != colour;)
                index++;
            if (index == MAX_COLOURS)
                return false;
            if (index == palette->count)
                palette->colours[palette->count++] = colour;
        }
        indexes[i] = (uint8_t)index;
    }
    return true;
}

static void split_channels(const uint32_t *colours, size_t count, uint8_t *rgb) {
    for (size_t i = 0; i < count; i++) {
        *rgb++ = (uint8_t)(colours[i] >> 16);
        *rgb++ = (uint8_t)(colours[i] >> 8);
        *rgb++ = (uint8_t)colours[i];
    }
}

GBytes *image_encode(const Image *image) {
    size_t pixel_count = (size_t)image->width * (size_t)image->height;
    g_autofree uint8_t *samples = g_malloc(pixel_count * 3);
    uint8_t colour_map[MAX_COLOURS * 3];
    Palette palette = {0};
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    if (index_colours(image, &palette, samples)) {
        png.format = PNG_FORMAT_RGB_COLORMAP;
        png.colormap_entries = (png_uint_32)palette.count;
        split_channels(palette.colours, (size_t)palette.count, colour_map);
    } else {
        split_channels(image->pixels, pixel_count, samples);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&png, bytes, &size, 0, samples, 0, colour_map))
        g_error("cannot encode a picture: %s", png.message);
    return g_bytes_new_take(g_realloc(bytes, size), size);
}

bool image_save(const Image *image, const char *path, GError **error) {
    g_autoptr(GBytes) png = image_encode(image);
    return file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}
