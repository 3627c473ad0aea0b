#pragma bank 1

#include "actors.h"

#include "camera.h"

#include <string.h>

typedef struct {
    int8_t x, y; /* of its top left, from the pivot */
    uint8_t tile, flips;
} Part;

typedef struct {
    uint8_t duration; /* in ticks */
    Part parts[MOST_PARTS];
} Frame;

typedef struct {
    const Frame *frames;
    uint8_t frame_count, part_count;
    bool loops;
} Animation;

const uint8_t actor_tiles[] = {
#include "scroller/actors.2bpp.inc"
};

/* clang-format off */
#define SUBMARINE(propeller) \
    {{-8, -8, 0, 0}, {0, -8, 1, 0}, {-8, 0, 2, 0}, {0, 0, 3, 0}, {-16, -3, propeller, 0}}
#define SNAIL(tile) {{-8, -8, tile, 0}, {0, -8, (tile) + 1, 0}}
#define BUBBLES(tile) \
    {{-8, -8, tile, 0}, {0, -8, tile, FLIP_X}, {-8, 0, tile, FLIP_Y}, {0, 0, tile, FLIP_X | FLIP_Y}}
/* clang-format on */

const Frame submarine_frames[] = {{4, SUBMARINE(4)}, {4, SUBMARINE(5)}};
const Frame snail_frames[] = {{30, SNAIL(6)}, {10, SNAIL(8)}};
const Frame bubble_frames[] = {{6, BUBBLES(10)}, {10, BUBBLES(11)}, {4, BUBBLES(12)}};

const Animation animations[] = {
    [KIND_SUBMARINE] = {submarine_frames, 2, 5, true},
    [KIND_SNAIL] = {snail_frames, 2, 2, true},
    [KIND_BUBBLES] = {bubble_frames, 3, 4, false},
};

Actor actors[MOST_ACTORS];

/* A stack of the objects that no actor holds. */
uint8_t free_slots[OBJECTS];
uint8_t free_slot_count;

/* What the functions below work on. This CPU reaches a global much faster than an argument. */
Actor *current_actor;
static const Animation *animation;

static void select_actor(Actor *actor) {
    current_actor = actor;
    animation = &animations[actor->kind];
}

void actors_load(void) __banked {
    load_tiles(sizeof actor_tiles, actor_tiles, OBJECT_TILES);
    memset(actors, 0, sizeof actors);
    memset(object_buffer, 0, sizeof object_buffer);
    for (free_slot_count = 0; free_slot_count < OBJECTS; free_slot_count++)
        free_slots[free_slot_count] = OBJECTS - 1 - free_slot_count;
}

Actor *actor_spawn(uint8_t kind, int16_t x, int16_t y) __banked {
    Actor *actor = actors;
    while (actor->kind != KIND_NONE)
        if (++actor == actors + MOST_ACTORS)
            return NULL;
    uint8_t part_count = animations[kind].part_count;
    if (part_count > free_slot_count)
        return NULL;
    memset(actor, 0, sizeof *actor);
    actor->kind = kind;
    actor->speed = 1;
    actor->x = x;
    actor->y = y;
    for (uint8_t i = 0; i < part_count; i++)
        actor->slots[i] = free_slots[--free_slot_count];
    select_actor(actor);
    return actor;
}

static void remove_actor(void) {
    uint8_t part = animation->part_count;
    while (part--) {
        uint8_t slot = current_actor->slots[part];
        object_buffer[slot].y = 0;
#ifdef SLOT_LEAK
        /* Bug: the first part is hidden like the others, but its slot is never given back. */
        if (part == 0)
            break;
#endif
        free_slots[free_slot_count++] = slot;
    }
    current_actor->kind = KIND_NONE;
}

void actor_set_flips(Actor *actor, uint8_t flips) __banked {
#ifdef STALE_CONTEXT
    /* Bug: nothing selects the actor, so this flips whichever was drawn last. */
    (void)actor;
#else
    select_actor(actor);
#endif
    current_actor->flips = flips;
}

/* False once an animation that does not loop is over. */
static bool animate(void) {
    uint8_t duration = animation->frames[current_actor->frame].duration;
    current_actor->ticks += current_actor->speed;
    if (current_actor->ticks < duration)
        return true;
    current_actor->ticks -= duration;
    if (++current_actor->frame < animation->frame_count)
        return true;
    current_actor->frame = 0;
    return animation->loops;
}

/* No part lies further from its pivot. An actor within this of the screen can be drawn with 8-bit
 * positions: those that wrap round land outside the screen too. */
enum { REACH = 16 };

static void draw(void) {
    int16_t x = current_actor->x - camera_x, y = current_actor->y - camera_y;
    bool is_near = (uint16_t)(x + REACH) < SCREEN_WIDTH + 2 * REACH &&
                   (uint16_t)(y + REACH) < SCREEN_HEIGHT + 2 * REACH;
    uint8_t flips = current_actor->flips;
    const Part *part = animation->frames[current_actor->frame].parts;
    const uint8_t *slot = current_actor->slots;
    for (uint8_t left = animation->part_count; left; left--, part++) {
        Object *object = &object_buffer[*slot++];
        if (!is_near) {
            object->y = 0;
            continue;
        }
        /* Mirrored, a part's far edge lies where its near edge did. */
        object->y = y + OBJECT_Y_OFFSET + (flips & FLIP_Y ? -part->y - TILE_SIZE : part->y);
        object->x = x + OBJECT_X_OFFSET + (flips & FLIP_X ? -part->x - TILE_SIZE : part->x);
        object->tile = part->tile;
        object->attributes = part->flips ^ flips;
    }
}

void actors_update(void) __banked {
    for (Actor *actor = actors; actor != actors + MOST_ACTORS; actor++) {
        if (actor->kind == KIND_NONE)
            continue;
        select_actor(actor);
        if (animate())
            draw();
        else
            remove_actor();
    }
}
