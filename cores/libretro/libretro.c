/* The entry points of libretro.h. That interface has no handle, so a library is one console. */
#include "cores/libretro/memory_map.h"
#include "cores/libretro/options.h"
#include "cores/libretro/ports.h"
#include "cores/libretro/state.h"

#include <stdlib.h>
#include <string.h>

/* The bits of RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE. */
enum { VIDEO_WANTED = 1, AUDIO_WANTED = 2, AUDIO_NEVER_WANTED = 8 };

static struct {
    retro_environment_t environment;
    retro_video_refresh_t video_refresh;
    retro_audio_sample_batch_t audio_batch;
    retro_input_poll_t input_poll;
    retro_input_state_t input_state;
} frontend;

static Ports ports;

static struct {
    Core *core; /* NULL while no game is loaded */
    uint8_t *rom;
    const Console *console;
    uint64_t identity;
    uint32_t canvas[MAX_SCREEN_PIXELS], pixels[MAX_SCREEN_PIXELS];
    int16_t samples[2 * MAX_FRAME_SAMPLES];
} game;

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

void retro_set_environment(retro_environment_t environment) {
    frontend.environment = environment;
    options_declare(environment);
    ports_declare(environment);
}

void retro_set_video_refresh(retro_video_refresh_t video_refresh) {
    frontend.video_refresh = video_refresh;
}

void retro_set_audio_sample(retro_audio_sample_t audio_sample) {
    (void)audio_sample; /* a core uses either this or the batch */
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t audio_batch) {
    frontend.audio_batch = audio_batch;
}

void retro_set_input_poll(retro_input_poll_t input_poll) {
    frontend.input_poll = input_poll;
}

void retro_set_input_state(retro_input_state_t input_state) {
    frontend.input_state = input_state;
}

void retro_init(void) {
    ports = (Ports){
        .reads_masks = frontend.environment(RETRO_ENVIRONMENT_GET_INPUT_BITMASKS, NULL),
    };
}

void retro_deinit(void) {
    retro_unload_game();
}

void retro_get_system_info(struct retro_system_info *info) {
    *info = (struct retro_system_info){.library_name = libretro_system.name,
                                       .library_version = CARTCHECK_VERSION,
                                       .valid_extensions = libretro_system.extensions};
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    const Console *console = game.console;
    *info = (struct retro_system_av_info){
        .geometry = {.base_width = console->width,
                     .base_height = console->height,
                     .max_width = console->width,
                     .max_height = console->height,
                     .aspect_ratio = libretro_system.aspect_ratio},
        .timing = {.fps = console->frames_per_second, .sample_rate = SAMPLE_RATE},
    };
}

unsigned retro_get_region(void) {
    bool fifty_hertz = game.console && game.console->frames_per_second < 55;
    return fifty_hertz ? RETRO_REGION_PAL : RETRO_REGION_NTSC;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    ports_plug(&ports, port, device);
    ports_describe_buttons(&ports, frontend.environment);
}

static bool refuse(const char *reason, const char *detail) {
    struct retro_log_callback logger;
    if (frontend.environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger))
        logger.log(RETRO_LOG_ERROR, "cannot load the game: %s%s\n", reason, detail);
    retro_unload_game();
    return false;
}

bool retro_load_game(const struct retro_game_info *info) {
    retro_unload_game();
    if (!info || !info->data)
        return refuse("the frontend gave no ROM", "");

    Cartridge cartridge;
    libretro_system.type->read_header(info->data, info->size, &cartridge);
    if (cartridge.problem[0])
        return refuse(cartridge.problem, "");
    if (!cartridge.supported)
        return refuse("this core has no ", cartridge.board);

    enum retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
    if (!frontend.environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format))
        return refuse("the frontend cannot show XRGB8888", "");

    /* The frontend's copy lasts only for this call. */
    game.rom = malloc(info->size);
    if (!game.rom)
        return refuse("out of memory", "");
    memcpy(game.rom, info->data, info->size);

    CoreSetup setup = {
        .rom = game.rom, .rom_size = info->size, .model = cartridge.model, .ram = {RAM_SEEDED, 1}};
    options_apply(frontend.environment, &setup);
    game.core = libretro_system.type->create(&setup);
    if (!game.core)
        return refuse("out of memory", "");
    game.console = console_for(setup.model);
    game.identity = state_identity(&setup);

    ports_describe_buttons(&ports, frontend.environment);
    memory_map_declare(game.core, frontend.environment);
    return true;
}

bool retro_load_game_special(unsigned type, const struct retro_game_info *info, size_t count) {
    (void)type, (void)info, (void)count;
    return false;
}

void retro_unload_game(void) {
    if (game.core)
        game.core->type->destroy(game.core);
    free(game.rom);
    game.core = NULL;
    game.rom = NULL;
}

void retro_reset(void) {
    game.core->type->reset(game.core);
}

/* A frontend may take fewer samples than it is offered. */
static void send_samples(const int16_t *samples, size_t count) {
    while (count > 0) {
        size_t taken = frontend.audio_batch(samples, count);
        if (taken == 0 || taken > count)
            return;
        samples += 2 * taken;
        count -= taken;
    }
}

void retro_run(void) {
    int wanted = 0;
    if (!frontend.environment(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &wanted))
        wanted = VIDEO_WANTED | AUDIO_WANTED;
    /* Sound that is only muted is still made, so that the next frame's joins on. */
    Output output = {.pixels = wanted & VIDEO_WANTED ? game.canvas : NULL,
                     .samples = wanted & AUDIO_NEVER_WANTED ? NULL : game.samples};

    frontend.input_poll();
    game.core->controllers = ports_device(&ports)->controllers;
    game.core->type->run(game.core, ports_read(&ports, frontend.input_state), &output);

    const Console *console = game.console;
    if (output.pixels && !output.repeats_picture)
        memcpy(game.pixels, game.canvas, sizeof *game.pixels * console->width * console->height);
    frontend.video_refresh(game.pixels, console->width, console->height,
                           console->width * sizeof *game.pixels);
    send_samples(game.samples, output.sample_count);
}

size_t retro_serialize_size(void) {
    return game.core ? state_size(game.core) : 0;
}

bool retro_serialize(void *data, size_t size) {
    return game.core && state_save(game.core, game.identity, data, size);
}

bool retro_unserialize(const void *data, size_t size) {
    return game.core && state_load(game.core, game.identity, data, size);
}

/* Cheat codes are not understood. A frontend's own cheats work, through the memory map. */
void retro_cheat_reset(void) {
}

void retro_cheat_set(unsigned index, bool enabled, const char *code) {
    (void)index, (void)enabled, (void)code;
}

static Span memory(unsigned id) {
    static const Memory memories[] = {[RETRO_MEMORY_SAVE_RAM] = MEMORY_SAVE,
                                      [RETRO_MEMORY_RTC] = MEMORY_CLOCK,
                                      [RETRO_MEMORY_SYSTEM_RAM] = MEMORY_WORK_RAM};
    if (!game.core || id >= sizeof memories / sizeof *memories)
        return (Span){0};
    return game.core->type->memory(game.core, memories[id]);
}

void *retro_get_memory_data(unsigned id) {
    Span span = memory(id);
    return span.size ? span.bytes : NULL;
}

size_t retro_get_memory_size(unsigned id) {
    return memory(id).size;
}
