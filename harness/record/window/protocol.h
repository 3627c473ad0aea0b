/* Between `record` and the program that is its window. The window first sends why it could not
 * open, or an empty message. Then, once a frame, `record` fills in the shared View and sends an
 * empty message, and the window shows it and answers with Controls. */
#pragma once

#include "cores/core.h"

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_WARNING, TONE_ERROR } Tone;

typedef struct {
    char status[64]; /* "REC 1,702 right+a" */
    char notice[256];
    Tone status_tone, notice_tone;
    uint32_t pixels[MAX_SCREEN_PIXELS];
    int16_t samples[2 * MAX_FRAME_SAMPLES]; /* left and right */
    uint32_t sample_count;                  /* pairs */
} View;

typedef enum {
    ORDER_NONE,
    ORDER_PAUSE,
    ORDER_STEP,
    ORDER_STEP_BACK,
    ORDER_CHECK,
    ORDER_RESET,
    ORDER_POWER_CYCLE,
    ORDER_QUIT,
} Order;

typedef struct {
    Pads pads;
    bool fast_forward, rewind; /* for as long as they are held */
    Order order;
} Controls;
