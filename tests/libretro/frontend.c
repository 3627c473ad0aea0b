#include "tests/libretro/frontend.h"

#include <dlfcn.h>

Frontend frontend;
static void *library;

G_GNUC_PRINTF(2, 3) static void log_message(enum retro_log_level level, const char *format, ...) {
    cr_assert_eq(level, RETRO_LOG_ERROR);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(frontend.log, format, arguments);
    va_end(arguments);
}

static void keep_options(const struct retro_variable *variable) {
    g_string_truncate(frontend.options, 0);
    for (; variable->key; variable++)
        g_string_append_printf(frontend.options, "%s=%s\n", variable->key, variable->value);
}

static void keep_buttons(const struct retro_input_descriptor *button) {
    g_string_truncate(frontend.buttons, 0);
    for (; button->description; button++)
        g_string_append_printf(frontend.buttons, "%u.%u=%s\n", button->port, button->id,
                               button->description);
}

static bool give_option(struct retro_variable *variable) {
    bool is_set = g_strcmp0(variable->key, frontend.option_key) == 0;
    variable->value = is_set ? frontend.option_value : NULL;
    return true;
}

static bool environment(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_SET_VARIABLES: keep_options(data); return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return give_option(data);
    case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS: keep_buttons(data); return true;
    case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO: frontend.ports = data; return true;
    case RETRO_ENVIRONMENT_GET_INPUT_BITMASKS: return frontend.gives_masks;
    case RETRO_ENVIRONMENT_SET_MEMORY_MAPS:
        frontend.map = *(struct retro_memory_map *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return *(enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = log_message;
        return true;
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
        *(int *)data = frontend.wanted;
        return frontend.wanted != 0;
    default: return false;
    }
}

static void take_picture(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    cr_assert_eq(pitch, width * sizeof(uint32_t));
    frontend.width = width;
    frontend.height = height;
    frontend.first_pixel = *(const uint32_t *)pixels;
}

/* Takes only a part at a time, as a frontend may. */
static size_t take_samples(const int16_t *samples, size_t count) {
    count = MIN(count, 500);
    for (size_t i = 0; i < 2 * count; i++) {
        frontend.loudest_sample = MAX(frontend.loudest_sample, samples[i]);
        frontend.sound_hash = frontend.sound_hash * 31 + (uint16_t)samples[i];
    }
    frontend.sample_count += count;
    return count;
}

static void poll_input(void) {
}

static int16_t give_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    if (port >= MAX_PADS || device != RETRO_DEVICE_JOYPAD || index != 0)
        return 0;
    if (id == RETRO_DEVICE_ID_JOYPAD_MASK)
        return (int16_t)(frontend.gives_masks ? frontend.held[port] : 0);
    return (int16_t)(frontend.held[port] >> id & 1);
}

void *core_function(const char *name) {
    void *function = dlsym(library, name);
    cr_assert_not_null(function, "%s is not exported", name);
    return function;
}

void open_core(const char *path) {
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    cr_assert_not_null(library, "%s", dlerror());
    frontend.options = g_string_new("");
    frontend.buttons = g_string_new("");
    frontend.log = g_string_new("");
    RETRO(set_environment)(environment);
    RETRO(init)();
    RETRO(set_video_refresh)(take_picture);
    RETRO(set_audio_sample_batch)(take_samples);
    RETRO(set_input_poll)(poll_input);
    RETRO(set_input_state)(give_input);
}

void close_core(void) {
    RETRO(unload_game)();
    RETRO(deinit)();
    dlclose(library);
}

bool load_bytes(const void *rom, size_t size) {
    /* A copy that is gone afterwards, so a core that kept the pointer would be caught. */
    g_autofree void *copy = g_memdup2(rom, size);
    return RETRO(load_game)(&(struct retro_game_info){.data = copy, .size = size});
}

void load_rom(const char *path) {
    g_autoptr(GBytes) rom = read_bytes(path);
    RETRO(unload_game)();
    cr_assert(load_bytes(g_bytes_get_data(rom, NULL), g_bytes_get_size(rom)), "%s",
              frontend.log->str);
}

void run_frames(int count) {
    for (int frame = 0; frame < count; frame++)
        RETRO(run)();
}

uint8_t *mapped(size_t address) {
    for (unsigned i = 0; i < frontend.map.num_descriptors; i++) {
        const struct retro_memory_descriptor *range = &frontend.map.descriptors[i];
        if ((address & range->select) != range->start)
            continue;
        size_t offset = address - range->start;
        while (offset >= range->len)
            offset ^= (size_t)1 << g_bit_nth_msf(offset, -1);
        return (uint8_t *)range->ptr + range->offset + offset;
    }
    return NULL;
}
