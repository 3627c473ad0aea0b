#include "harness/input/lua_writer.h"

#include "harness/input/buttons.h"

#include <string.h>

static void write_hold(GString *lua, Pads pads, size_t count, Timing timing, const char *indent) {
    if (!count)
        return;
    const char *unit = timing == TIMING_READS ? "_reads" : "";
    g_autofree char *buttons = buttons_describe(pads);
    if (*buttons)
        g_string_append_printf(lua, "%sgame:hold%s(\"%s\", %zu)\n", indent, unit, buttons, count);
    else
        g_string_append_printf(lua, "%sgame:run%s(%zu)\n", indent, unit, count);
}

static bool continues(const InputFrame *frame, Pads pads) {
    return !frame->power_cycle && !frame->reset && memcmp(&frame->pads, &pads, sizeof pads) == 0;
}

/* Writes the frames up to the next change, and returns how many they are. */
static size_t write_stretch(GString *lua, const InputFrame *frames, size_t count, Timing timing,
                            const char *indent) {
    if (frames->power_cycle)
        g_string_append_printf(lua, "%sgame:power_cycle()\n", indent);
    if (frames->reset)
        g_string_append_printf(lua, "%sgame:reset()\n", indent);
    size_t length = 0;
    size_t reads = 0;
    size_t through_last_read = 0;
    do {
        if (frames[length++].pad_was_read && timing == TIMING_READS) {
            reads++;
            through_last_read = length;
        }
    } while (length < count && continues(&frames[length], frames->pads));
    write_hold(lua, frames->pads, reads, TIMING_READS, indent);
    write_hold(lua, frames->pads, length - through_last_read, TIMING_FRAMES, indent);
    return length;
}

void lua_write_frames(GString *lua, const InputFrame *frames, size_t count, Timing timing,
                      const char *indent) {
    for (size_t done = 0; done < count;)
        done += write_stretch(lua, frames + done, count - done, timing, indent);
}

void lua_write_string(GString *lua, const char *text) {
    g_string_append_c(lua, '"');
    for (; *text; text++) {
        if (g_ascii_iscntrl(*text))
            g_string_append_printf(lua, "\\%03d", *text);
        else
            g_string_append_printf(lua, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    }
    g_string_append_c(lua, '"');
}
