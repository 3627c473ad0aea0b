#include "harness/trace/scenery.h"

enum { MOST_LISTED = 6 };

static bool overlaps(Rectangle area, const Sprite *sprite) {
    return sprite->x < area.x + area.width && area.x < sprite->x + sprite->width &&
           sprite->y < area.y + area.height && area.y < sprite->y + sprite->height;
}

static void end_list(GString *text, int count) {
    if (count > MOST_LISTED)
        g_string_append_printf(text, " and %d more", count - MOST_LISTED);
}

static void append_sprites(GString *text, Core *core, Rectangle area) {
    Sprite sprites[MAX_SPRITES];
    size_t slots = core->type->sprites(core, sprites);
    int count = 0;
    for (const Sprite *sprite = sprites; sprite < sprites + slots; sprite++)
        if (overlaps(area, sprite) && count++ < MOST_LISTED)
            g_string_append_printf(text, "%s #%d (tile $%02X)", count > 1 ? "," : "", sprite->slot,
                                   sprite->tile);
    end_list(text, count);
    if (count) {
        g_string_prepend(text, count > 1 ? "sprites" : "sprite");
        g_string_append(text, " over ");
    }
}

static void append_tiles(GString *text, Core *core, Rectangle area) {
    bool is_seen[UINT8_MAX + 1] = {false};
    g_autoptr(GString) list = g_string_new(NULL);
    int count = 0;
    for (int i = 0; i < area.width * area.height; i++) {
        uint8_t tile =
            core->type->tile_at(core, area.x + i % area.width, area.y + i / area.width).tile;
        if (!is_seen[tile] && count++ < MOST_LISTED)
            g_string_append_printf(list, "%s $%02X", count > 1 ? "," : "", tile);
        is_seen[tile] = true;
    }
    end_list(list, count);
    Tile corner = core->type->tile_at(core, area.x, area.y);
    g_string_append_printf(text, "%s tile%s%s from $%04X", corner.in_window ? "window" : "map",
                           count > 1 ? "s" : "", list->str, corner.map_address);
}

char *scenery_describe(Rectangle area, void *core) {
    if (!core)
        return NULL;
    GString *text = g_string_new(NULL);
    append_sprites(text, core, area);
    append_tiles(text, core, area);
    return g_string_free(text, FALSE);
}
