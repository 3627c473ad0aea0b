#include "camera.h"

#include "map.h"

/* How far from the centre the player may go before the camera moves. */
enum { DEAD_ZONE = 20 };

/* A pixel short of the edge, so that a view's extra tile is still in the cave. */
enum {
    LAST_X = MAP_COLUMNS * TILE_SIZE - SCREEN_WIDTH - 1,
    LAST_Y = MAP_ROWS * TILE_SIZE - SCREEN_HEIGHT - 1
};

int16_t camera_x, camera_y;
static uint8_t view_column, view_row;

static int16_t clamp(int16_t value, int16_t least, int16_t most) {
    return value < least ? least : value > most ? most : value;
}

static void move_to(int16_t x, int16_t y) {
    camera_x = clamp(x, 0, LAST_X);
    camera_y = clamp(y, 0, LAST_Y);
    view_column = (uint16_t)camera_x / TILE_SIZE;
    view_row = (uint16_t)camera_y / TILE_SIZE;
    scroll_x = (uint8_t)camera_x;
    scroll_y = (uint8_t)camera_y;
}

static void draw_view(void) {
    for (uint8_t i = 0; i < VIEW_ROWS; i++)
        map_draw_row(view_column, view_row + i);
}

void camera_jump(int16_t x, int16_t y) {
    move_to(x - SCREEN_WIDTH / 2, y - SCREEN_HEIGHT / 2);
    draw_view();
}

void camera_follow(int16_t x, int16_t y) {
    uint8_t old_column = view_column, old_row = view_row;
    x -= SCREEN_WIDTH / 2;
    y -= SCREEN_HEIGHT / 2;
    move_to(clamp(camera_x, x - DEAD_ZONE, x + DEAD_ZONE),
            clamp(camera_y, y - DEAD_ZONE, y + DEAD_ZONE));
#ifdef FULL_REDRAW
    /* Bug: the picture is right, but 399 tiles take several frames. */
    if (view_column != old_column || view_row != old_row)
        draw_view();
#else
    if (view_column != old_column)
        map_draw_column(view_column + (view_column > old_column ? VIEW_COLUMNS - 1 : 0), view_row);
    if (view_row != old_row)
        map_draw_row(view_column, view_row + (view_row > old_row ? VIEW_ROWS - 1 : 0));
#endif
}
