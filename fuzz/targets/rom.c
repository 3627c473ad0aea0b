/* ROM files: headers, zip archives, and real programs with bytes changed. */
#include "fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play_rom(scratch_write("game.gb", data, size), size ? data[size - 1] : 0);
    return 0;
}
