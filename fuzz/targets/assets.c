/* PNG and WAV files. A picture that can be read must be the same after it has been written. */
#include "fuzz/fuzzing.h"
#include "harness/image/compare.h"
#include "harness/image/png.h"
#include "harness/image/tiles.h"
#include "harness/sound/wav.h"

static void take_as_picture(GBytes *file) {
    g_autoptr(Image) image = image_decode(file, "picture", NULL);
    if (!image)
        return;
    g_autoptr(GBytes) written = image_encode(image);
    g_autoptr(Image) again = image_decode(written, "picture", NULL);
    g_assert_true(image_compare(image, again, &(Comparison){0}).matches);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    take_as_picture(file);
    const char *path = scratch_write("art.png", data, size);
    g_bytes_unref(tiles_from_art(path, size % 2 ? FAMILY_NES : FAMILY_GAME_BOY, size % 3, NULL));
    g_bytes_unref(wav_decode(file, "sound", NULL));
    return 0;
}
