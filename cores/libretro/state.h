/* Save states. A core trusts the state that it is given, and a frontend reads states from files, so
 * each carries a fingerprint of its contents and of the game that it belongs to. */
#pragma once

#include "cores/core.h"

/* Stands for a ROM on a model, in this version of the core. */
uint64_t state_identity(const CoreSetup *setup);

size_t state_size(const Core *core);
bool state_save(const Core *core, uint64_t identity, void *state, size_t size);
/* False, with the core untouched, unless the state is whole and has this identity. */
bool state_load(Core *core, uint64_t identity, const void *state, size_t size);
