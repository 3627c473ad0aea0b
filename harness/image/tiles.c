#include "harness/image/tiles.h"

#include "harness/image/png.h"

const char *const tile_order_names[] = {"rows", "tall", "columns", NULL};

const uint32_t *tile_shades(Family family) {
    static const uint32_t shades[][TILE_COLORS] = {
        [FAMILY_GAME_BOY] = {0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000},
        [FAMILY_NES] = {0x000000, 0x555555, 0xAAAAAA, 0xFFFFFF}};
    return shades[family];
}

static int plane_offset(Family family, int y, int plane) {
    return family == FAMILY_NES ? plane * TILE_SIDE + y : 2 * y + plane;
}

unsigned tile_pixel(Family family, const uint8_t tile[TILE_BYTES], int x, int y) {
    int shift = TILE_SIDE - 1 - x;
    return (tile[plane_offset(family, y, 0)] >> shift & 1U) |
           (tile[plane_offset(family, y, 1)] >> shift & 1U) << 1;
}

/* Tiles go down each column of a band, and the bands lie one below another. */
static int band_rows(TileOrder order, int rows) {
    return order == ORDER_COLUMNS ? rows : order == ORDER_TALL ? 2 : 1;
}

/* The place of a tile's top left pixel among those of the art. */
static int tile_origin(const Image *art, TileOrder order, int tile) {
    int columns = art->width / TILE_SIDE;
    int band = band_rows(order, art->height / TILE_SIDE);
    int row = tile / (columns * band) * band + tile % band;
    return (row * art->width + tile / band % columns) * TILE_SIDE;
}

/* Each shade must be the only one in its quarter of the range, or two would become one colour. */
static bool number_shades(Image *art) {
    int64_t shades[TILE_COLORS] = {-1, -1, -1, -1};
    for (int i = 0; i < art->width * art->height; i++) {
        uint32_t colour = art->pixels[i];
        unsigned number = (0xFF - (colour & 0xFF)) / 64;
        if (colour != (colour & 0xFF) * 0x010101 ||
            (shades[number] >= 0 && shades[number] != colour))
            return false;
        shades[number] = colour;
        art->pixels[i] = number;
    }
    return true;
}

/* False if it mixes palettes. The first colour of each is the same backdrop, so any will do. */
static bool pack_tile(const uint32_t *pixels, int width, Family family, uint8_t tile[TILE_BYTES]) {
    unsigned palette = G_MAXUINT;
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            uint32_t index = pixels[y * width + x];
            if (index && palette != G_MAXUINT && palette != index / TILE_COLORS)
                return false;
            if (index)
                palette = index / TILE_COLORS;
            for (int plane = 0; plane < 2; plane++)
                tile[plane_offset(family, y, plane)] |= (index >> plane & 1) << (TILE_SIDE - 1 - x);
        }
    }
    return true;
}

static bool check_art(Image *art, bool is_indexed, const char *path, Family family, TileOrder order,
                      GError **error) {
    int step = order == ORDER_TALL ? 2 * TILE_SIDE : TILE_SIDE;
    if (art->width % TILE_SIDE || art->height % step)
        return fail(error, "%s is %dx%d, which is not a whole number of 8x%d tiles", path,
                    art->width, art->height, step);
    return is_indexed || (family == FAMILY_GAME_BOY && number_shades(art)) ||
           fail(error, "%s has no palette to number its colours by; save it as an indexed PNG",
                path);
}

GBytes *tiles_from_art(const char *path, Family family, TileOrder order, GError **error) {
    bool is_indexed;
    g_autoptr(Image) art = image_load_art(path, &is_indexed, error);
    if (!art || !check_art(art, is_indexed, path, family, order, error))
        return NULL;
    guint count = (guint)(art->width * art->height) / (TILE_SIDE * TILE_SIDE);
    g_autofree uint8_t *tiles = g_malloc0_n(count, TILE_BYTES);
    for (int tile = 0; tile < (int)count; tile++) {
        int origin = tile_origin(art, order, tile);
        if (!pack_tile(art->pixels + origin, art->width, family, tiles + tile * TILE_BYTES)) {
            fail(error,
                 "%s: the tile at x %d, y %d mixes palettes; keep it to colours 0-3, or 4-7, and "
                 "so on",
                 path, origin % art->width, origin / art->width);
            return NULL;
        }
    }
    return g_bytes_new_take(g_steal_pointer(&tiles), (size_t)count * TILE_BYTES);
}

static int divide_up(int number, int divisor) {
    return (number + divisor - 1) / divisor;
}

Image *tiles_to_art(const uint8_t *tiles, int count, Family family, TileOrder order, int columns) {
    int band = band_rows(order, 1);
    columns = MIN(columns, divide_up(count, band));
    Image *art =
        image_new(columns * TILE_SIDE, divide_up(count, columns * band) * band * TILE_SIDE);
    for (int tile = 0; tile < count; tile++) {
        uint32_t *pixels = art->pixels + tile_origin(art, order, tile);
        for (int y = 0; y < TILE_SIDE; y++)
            for (int x = 0; x < TILE_SIDE; x++)
                pixels[y * art->width + x] = tile_pixel(family, tiles + tile * TILE_BYTES, x, y);
    }
    return art;
}
