/* Scroller: a submarine gathers pearls in a cave. The D-pad steers, A blows bubbles, B leaves a
 * starfish, and Start begins again.
 *
 * Each variant below is a build with one bug. To see the bug, search the sources for that name in
 * capitals: SLOT_LEAK.
 *
 * ! variants: plain stale-context lost-tile slot-leak full-redraw
 */
#include "actors.h"
#include "camera.h"
#include "joypad.h"
#include "map.h"

#include <stddef.h>

enum { START_X = 80, START_Y = 100, HULL_REACH = 8, BOW = 16 };

/* The submarine is always the first to be spawned. */
#define submarine (&actors[0])

uint8_t pearls;
static Actor *bubbles;

static uint8_t tile_of(int16_t position) {
    return (uint16_t)position / TILE_SIZE;
}

void start_dive(void) {
    screen_off();
    map_load();
    actors_load();
    pearls = 0;
    bubbles = NULL;
    actor_spawn(KIND_SUBMARINE, START_X, START_Y);
    actor_spawn(KIND_SNAIL, 40, 136);
    Actor *on_the_roof = actor_spawn(KIND_SNAIL, 120, 48);
    on_the_roof->speed = 2;
    on_the_roof->flips = FLIP_Y;
    camera_jump(START_X, START_Y);
    screen_on();
}

static void move_submarine(int8_t right, int8_t down) {
    if (map_is_solid(tile_of(submarine->x + right * HULL_REACH),
                     tile_of(submarine->y + down * HULL_REACH)))
        return;
    submarine->x += right;
    submarine->y += down;
}

static void steer(void) {
    if (held_buttons & (PAD_LEFT | PAD_RIGHT)) {
        bool left = held_buttons & PAD_LEFT;
        move_submarine(left ? -1 : 1, 0);
        actor_set_flips(submarine, left ? FLIP_X : 0);
    }
    if (held_buttons & (PAD_UP | PAD_DOWN))
        move_submarine(0, held_buttons & PAD_UP ? -1 : 1);
    /* The propeller turns only under way. */
    submarine->speed = held_buttons & (PAD_LEFT | PAD_RIGHT | PAD_UP | PAD_DOWN) ? 1 : 0;
}

static void touch_cave(void) {
    uint8_t column = tile_of(submarine->x), row = tile_of(submarine->y);
    if (map_tile(column, row) == TILE_PEARL) {
        if (map_change(column, row, TILE_WATER))
            pearls++;
    } else if (new_buttons & PAD_B) {
        map_change(column, row, TILE_STARFISH);
    }
}

/* One burst at a time, or a line would have more than ten objects. */
static void blow_bubbles(void) {
    if (bubbles && bubbles->kind != KIND_BUBBLES)
        bubbles = NULL;
    if (new_buttons & PAD_A && !bubbles)
        bubbles =
            actor_spawn(KIND_BUBBLES, submarine->x + (submarine->flips ? -BOW : BOW), submarine->y);
}

void play_frame(void) {
    read_joypad();
    if (new_buttons & PAD_START)
        start_dive();
    steer();
    touch_cave();
    blow_bubbles();
    camera_follow(submarine->x, submarine->y);
    actors_update();
}

void main(void) {
    start_dive();
    for (;;) {
        play_frame();
        __asm__("halt"); /* only VBlank can end it */
    }
}
