/* A ROM with its symbols. The latest are kept, as a worker boots the same ones test after test. */
#pragma once

#include "harness/machine/rom.h"
#include "harness/script/settings.h"
#include "harness/symbols/symbols.h"

typedef struct {
    Rom *rom;
    Symbols *symbols;
} Program;

/* The settings, which may be NULL, give the symbol file and the aliases. */
Program *program_load(const char *rom_path, const Settings *settings, GError **error);
Program *program_acquire(Program *program);
void program_release(Program *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_release)
