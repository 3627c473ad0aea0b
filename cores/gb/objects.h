/* OAM, and the scan that picks the first ten objects on each line. */
#pragma once

#include "cores/console.h"

typedef struct Gb Gb;

enum { OBJECT_COUNT = 40, OBJECTS_PER_LINE = 10 };
enum { OBJECT_Y, OBJECT_X, OBJECT_TILE, OBJECT_ATTRIBUTES, OBJECT_SIZE };

/* An object's attributes and, but for the DMG's palette, those of a cell in a CGB's map. */
enum {
    ATTRIBUTE_PALETTE = 0x07,
    ATTRIBUTE_BANK = 0x08,
    ATTRIBUTE_DMG_PALETTE = 0x10,
    ATTRIBUTE_FLIP_X = 0x20,
    ATTRIBUTE_FLIP_Y = 0x40,
    ATTRIBUTE_PRIORITY = 0x80, /* the background is in front */
};

typedef uint64_t ObjectSet; /* a bit for each slot */

typedef struct {
    uint8_t slot, y, x;
} GbChosenObject;

typedef struct {
    uint8_t scanned;
    ObjectSet in_range;
    uint8_t count;
    GbChosenObject chosen[OBJECTS_PER_LINE]; /* from left to right */
    /* The last word read from OAM: Y and X in the scan, tile and attributes in a fetch. While DMA
     * has OAM, the scan goes on comparing it. */
    uint8_t latch[2];
} GbLineObjects;

/* Which objects each line crosses, worked out once for each change of OAM. */
typedef struct {
    bool is_current;
    ObjectSet on_line[144];
    uint8_t starting_on_line[144]; /* of those on the screen */
    ObjectSet junk_suspects, junk_positions;
} GbObjectIndex;

void gb_objects_changed(Gb *gb);
void gb_objects_build_index(Gb *gb);
#define gb_objects_index(gb)                                                                       \
    ((gb)->object_index.is_current ? (void)0 : gb_objects_build_index(gb), &(gb)->object_index)

void gb_objects_scan_to(Gb *gb, uint64_t time);

int gb_object_height(const Gb *gb);
const uint8_t *gb_object(const Gb *gb, int slot);
/* The VRAM offset of the row that an object at `y` has on the present line. */
unsigned gb_object_row_address(const Gb *gb, uint8_t y, uint8_t tile, uint8_t attributes);
Sprite gb_describe_object(const Gb *gb, int slot);

static inline int take_first(ObjectSet *set) {
    int slot = __builtin_ctzll(*set);
    *set &= *set - 1;
    return slot;
}
