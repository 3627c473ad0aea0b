/* Sound as WAV files. In memory, it is pairs of int16_t, left and right, at SAMPLE_RATE. */
#pragma once

#include "harness/support/error.h"

#include <stdint.h>

enum { LONGEST_SOUND_SECONDS = 600, STEREO_SAMPLE_SIZE = 4 };

GBytes *wav_encode(const void *samples, size_t count);
/* Takes only the format that it writes, with any further chunks. `name` is for messages. */
GBytes *wav_decode(GBytes *wav, const char *name, GError **error);
/* The file as it is, once it is known to decode. */
GBytes *wav_read(const char *path, GError **error);

/* A golden carries a digest of the writes that made it, in a chunk that players pass over. The
 * first takes the file; the second returns 0 if there is none. */
GBytes *wav_add_digest(GBytes *wav, uint64_t digest);
uint64_t wav_digest(GBytes *wav);
