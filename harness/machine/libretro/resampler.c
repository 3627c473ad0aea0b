#include "harness/machine/libretro/resampler.h"

enum { LOWEST_RATE = 1000 };

static void add(Resampler *resampler, const int16_t *pair, double duration) {
    resampler->left += pair[0] * duration;
    resampler->right += pair[1] * duration;
    resampler->filled += duration;
}

void resample(Resampler *resampler, const int16_t *pairs, size_t count, GArray *sound) {
    double period = resampler->rate / SAMPLE_RATE;
    for (; count && resampler->rate >= LOWEST_RATE; count--, pairs += 2) {
        double rest = 1;
        while (resampler->filled + rest >= period) {
            rest -= period - resampler->filled;
            add(resampler, pairs, period - resampler->filled);
            StereoSample mean = {(int16_t)(resampler->left / period),
                                 (int16_t)(resampler->right / period)};
            g_array_append_val(sound, mean);
            *resampler = (Resampler){.rate = resampler->rate};
        }
        add(resampler, pairs, rest);
    }
}
