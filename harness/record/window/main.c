/* The recorder's window, and the only program that needs SDL: window TITLE WIDTH HEIGHT. */
#include "harness/record/window/controls.h"
#include "harness/record/window/screen.h"
#include "harness/support/process.h"

#include <stdio.h>

enum {
    SAMPLE_BYTES = 2 * sizeof(int16_t),
    /* The sound card's clock is not ours, so the queue is kept between these two. */
    CUSHION_SAMPLES = SAMPLE_RATE / 25,
    MOST_QUEUED_SAMPLES = SAMPLE_RATE / 8,
};

/* 0 if there is no sound card, which is no reason not to record. */
static SDL_AudioDeviceID open_speaker(void) {
    SDL_AudioSpec wanted = {
        .freq = SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = 512};
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    SDL_PauseAudioDevice(speaker, false);
    return speaker;
}

static void play_sound(SDL_AudioDeviceID speaker, const View *view) {
    static const uint8_t silence[CUSHION_SAMPLES * SAMPLE_BYTES];
    uint32_t queued = SDL_GetQueuedAudioSize(speaker) / SAMPLE_BYTES;
    if (!view->sample_count || queued > MOST_QUEUED_SAMPLES)
        return;
    if (!queued)
        SDL_QueueAudio(speaker, silence, sizeof silence);
    SDL_QueueAudio(speaker, view->samples, view->sample_count * SAMPLE_BYTES);
}

static bool open_video(void) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    /* With no display, SDL settles for a window that nobody can see or close. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_getenv("SDL_VIDEODRIVER") ||
        (!g_str_equal(driver, "offscreen") && !g_str_equal(driver, "dummy")))
        return true;
    SDL_SetError("there is no display; is DISPLAY or WAYLAND_DISPLAY set?");
    return false;
}

static void leave_nothing_behind(void) {
}

int main(int count, char **arguments) {
    Process *parent = count == 4 ? process_attach(leave_nothing_behind) : NULL;
    if (!parent) {
        (void)fputs("This is the window of `cartcheck record`, which starts it.\n", stderr);
        return 2;
    }
    Screen screen = {0};
    bool opened = open_video() && screen_open(&screen, arguments[1], SDL_atoi(arguments[2]),
                                              SDL_atoi(arguments[3]));
    const char *problem = opened ? "" : SDL_GetError();
    process_send(parent, problem, strlen(problem));
    SDL_AudioDeviceID speaker = opened ? open_speaker() : 0;
    const View *view = process_shared_memory(parent);
    for (GBytes *message; (message = process_receive(parent, NO_DEADLINE));) {
        g_bytes_unref(message);
        play_sound(speaker, view);
        screen_show(&screen, view);
        Controls controls = controls_poll();
        process_send(parent, &controls, sizeof controls);
    }
    /* SDL's drivers keep memory to the end, which a leak checker would blame on us. */
    _Exit(0);
}
