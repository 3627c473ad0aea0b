#include "harness/sound/compare.h"

#include "cores/core.h"
#include "harness/sound/wav.h"

#include <complex.h>
#include <math.h>

enum {
    WINDOW = 2048, /* samples: 43 ms */
    HOP = WINDOW / 2,
    EARS = 2,
    /* Where a note only grazes a window, a slight delay is a large share of next to nothing. So a
     * difference is measured against no less than this part of the loudest window... */
    QUIET_SHARE = 8,
    SILENCE = 50000, /* ...and the strength of a tone that swings by 64 */
    /* The same writes to the chip: phase and noise alone were seen to move real music by 35%. */
    TOLERANCE_FOR_SAME_WRITES = 60,
};

/* Cooley and Tukey's Fourier transform of every `stride`th number. */
static void transform(const double *signal, size_t stride, size_t count, double complex *out) {
    if (count == 1) {
        *out = *signal;
        return;
    }
    size_t half = count / 2;
    transform(signal, 2 * stride, half, out);
    transform(signal + stride, 2 * stride, half, out + half);
    double complex turn = cexp(-I * G_PI / (double)half);
    double complex angle = 1;
    for (size_t i = 0; i < half; i++, angle *= turn) {
        double complex odd = angle * out[half + i];
        out[half + i] = out[i] - odd;
        out[i] += odd;
    }
}

/* From sample `start`, through a Hann window. */
static void spectrum(GBytes *sound, size_t start, int ear, double complex out[WINDOW]) {
    size_t size;
    const int16_t *samples = g_bytes_get_data(sound, &size);
    double signal[WINDOW];
    for (size_t i = 0; i < WINDOW; i++) {
        bool is_inside = start + i < size / STEREO_SAMPLE_SIZE;
        double weight = sin(G_PI * (double)i / WINDOW);
        signal[i] = is_inside ? weight * weight * samples[EARS * (start + i) + (size_t)ear] : 0;
    }
    transform(signal, 1, WINDOW, out);
}

typedef struct {
    double strength, distance;
} Window;

static Window compare_window(GBytes *expected, GBytes *actual, size_t start) {
    double powers[2] = {0, 0};
    double distance = 0;
    for (int ear = 0; ear < EARS; ear++) {
        double complex spectra[2][WINDOW];
        spectrum(expected, start, ear, spectra[0]);
        spectrum(actual, start, ear, spectra[1]);
        for (size_t pitch = 0; pitch < WINDOW / 2; pitch++) {
            double one = cabs(spectra[0][pitch]);
            double other = cabs(spectra[1][pitch]);
            powers[0] += one * one;
            powers[1] += other * other;
            distance += (one - other) * (one - other);
        }
    }
    return (Window){sqrt(MAX(powers[0], powers[1])), sqrt(distance)};
}

static double seconds(size_t samples) {
    return (double)samples / SAMPLE_RATE;
}

char *sound_difference(GBytes *expected_wav, GBytes *actual_wav, int tolerance) {
    g_autoptr(GBytes) expected = wav_decode(expected_wav, "", NULL);
    g_autoptr(GBytes) actual = wav_decode(actual_wav, "", NULL);
    if (g_bytes_equal(expected, actual))
        return NULL;
    if (tolerance && wav_digest(actual_wav) && wav_digest(actual_wav) == wav_digest(expected_wav))
        tolerance = MAX(tolerance, TOLERANCE_FOR_SAME_WRITES);
    size_t length = g_bytes_get_size(actual) / STEREO_SAMPLE_SIZE;
    size_t expected_length = g_bytes_get_size(expected) / STEREO_SAMPLE_SIZE;
    /* Equal numbers of frames may be a sample or two apart. */
    if (MAX(length, expected_length) - MIN(length, expected_length) > SAMPLE_RATE / 200)
        return g_strdup_printf("it lasts %.2f s, not %.2f s", seconds(length),
                               seconds(expected_length));
    /* No window goes past an end, where the cut would be a click that depends on the phase. */
    size_t last_start = MAX(length, WINDOW) - WINDOW;
    size_t count = last_start / HOP + 2;
    g_autofree Window *windows = g_new(Window, count);
    double quiet = SILENCE;
    for (size_t i = 0; i < count; i++) {
        windows[i] = compare_window(expected, actual, MIN(i * HOP, last_start));
        quiet = MAX(quiet, windows[i].strength / QUIET_SHARE);
    }
    size_t first = count;
    double worst = 0;
    for (size_t i = count; i-- > 0;) {
        double percentage = 100 * windows[i].distance / MAX(windows[i].strength, quiet);
        first = percentage > tolerance ? i : first;
        worst = MAX(worst, percentage);
    }
    return first == count
               ? NULL
               : g_strdup_printf("it differs from %.2f s on, by up to %.0f%%",
                                 seconds(MIN(first * HOP, last_start) + HOP), ceil(worst));
}
