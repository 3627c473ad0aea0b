#include "harness/result/clip.h"

#include "harness/result/encoding.h"

static void clear_frame(void *frame) {
    g_bytes_unref(((ClipFrame *)frame)->png);
}

Clip *clip_new(Model model) {
    Clip *clip = g_rc_box_new(Clip);
    *clip = (Clip){model, g_array_new(FALSE, FALSE, sizeof(ClipFrame))};
    g_array_set_clear_func(clip->frames, clear_frame);
    return clip;
}

Clip *clip_acquire(Clip *clip) {
    return clip ? g_rc_box_acquire(clip) : NULL;
}

static void clear_clip(void *clip) {
    g_array_unref(((Clip *)clip)->frames);
}

void clip_release(Clip *clip) {
    if (clip)
        g_rc_box_release_full(clip, clear_clip);
}

json_t *encode_clip(const Clip *clip) {
    if (!clip)
        return json_null();
    json_t *frames = json_array();
    for (guint i = 0; i < clip->frames->len; i++) {
        const ClipFrame *frame = &g_array_index(clip->frames, ClipFrame, i);
        const uint16_t *held = frame->pads.held;
        bool is_repeat = i && frame[-1].png == frame->png;
        json_array_append_new(frames, json_pack("[I [iiii] o]", (json_int_t)frame->frame, held[0],
                                                held[1], held[2], held[3],
                                                encode_bytes(is_repeat ? NULL : frame->png)));
    }
    return json_pack("{si so}", "model", clip->model, "frames", frames);
}

Clip *decode_clip(json_t *object) {
    int model;
    json_t *frames;
    if (json_unpack(object, "{si so}", "model", &model, "frames", &frames) != 0 || model < 0 ||
        model >= MODEL_COUNT)
        return NULL;
    Clip *clip = clip_new((Model)model);
    GBytes *previous = NULL;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *fields = json_array_get(frames, i);
        ClipFrame frame = {.frame = (uint32_t)json_integer_value(json_array_get(fields, 0)),
                           .png = decode_bytes(json_array_get(fields, 2))};
        for (size_t pad = 0; pad < MAX_PADS; pad++)
            frame.pads.held[pad] =
                (uint16_t)json_integer_value(json_array_get(json_array_get(fields, 1), pad));
        if (!frame.png && !previous)
            break;
        previous = frame.png = frame.png ? frame.png : g_bytes_ref(previous);
        g_array_append_val(clip->frames, frame);
    }
    if (!clip->frames->len)
        g_clear_pointer(&clip, clip_release);
    return clip;
}
