/* Some frames in a row, with the buttons that were held: what the HTML report shows of a game. */
#pragma once

#include "cores/console.h"

#include <glib.h>
#include <jansson.h>

typedef struct {
    uint32_t frame;
    Pads pads;
    GBytes *png;
} ClipFrame;

/* Shared by counting references. */
typedef struct {
    Model model;
    GArray *frames; /* of ClipFrame; at least one */
} Clip;

Clip *clip_new(Model model);
/* Both take NULL too. */
Clip *clip_acquire(Clip *clip);
void clip_release(Clip *clip);

/* For the way from a worker. No clip is null. */
json_t *encode_clip(const Clip *clip);
Clip *decode_clip(json_t *object);
