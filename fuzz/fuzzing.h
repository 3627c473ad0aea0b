/* What the fuzz targets share. Each file in targets/ is a program of its own. */
#pragma once

#include "harness/machine/rom.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Files in the working folder, which tools/fuzz makes for the run. Returns the name. */
const char *scratch_write(const char *name, const void *bytes, size_t size);

/* One input can stand for several files: form feeds part them, and each begins with a line that
 * holds its name. Calls `take` for those whose name is in the list. */
void for_each_part(const uint8_t *data, size_t size, const char *const *names,
                   void (*take)(const char *name, const void *bytes, size_t size, void *taker),
                   void *taker);

/* A cartridge of 32 KiB that does nothing. It lives as long as the program. */
const Rom *blank_rom(Family family);

/* Plays a few frames with every rule and instrument on, and makes the report. The bits of `choices`
 * pick the model and what else is done. A file that is no ROM is passed over. */
void play_rom(const char *path, uint8_t choices);
