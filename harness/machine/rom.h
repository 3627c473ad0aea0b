/* A ROM file, read and recognised. */
#pragma once

#include "cores/core.h"
#include "harness/support/error.h"

typedef struct {
    char *path;
    uint8_t *bytes;
    size_t size;
    Cartridge cartridge;
    size_t excess; /* bytes of padding or over-dump that followed, and were dropped */
} Rom;

/* Also takes a zip archive that holds one ROM. */
Rom *rom_load(const char *path, GError **error);
void rom_free(Rom *rom);

/* The built-in core of its console, which may still lack its board. */
const CoreType *rom_core_type(const Rom *rom);

/* Whether this console takes the cartridge, and the cartridge is meant to run on it. */
bool rom_fits(const Rom *rom, Model model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rom, rom_free)
