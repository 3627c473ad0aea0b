#include "cores/libretro/state.h"

#include <string.h>

/* Each round can be undone, so a change within any one word always shows. */
static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

/* Eight bytes at a time, as rewinding saves a state every frame. */
static uint64_t fingerprint(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = stir(hash, word);
    }
    for (; size > 0; bytes++, size--)
        hash = stir(hash, *bytes);
    return hash;
}

uint64_t state_identity(const CoreSetup *setup) {
    uint64_t version = fingerprint(setup->model, CARTCHECK_VERSION, sizeof CARTCHECK_VERSION);
    return fingerprint(version, setup->rom, setup->rom_size);
}

/* The core's own state comes first, and the fingerprint after it. */
size_t state_size(const Core *core) {
    return core->type->state_size(core) + sizeof(uint64_t);
}

bool state_save(const Core *core, uint64_t identity, void *state, size_t size) {
    if (size < state_size(core))
        return false;
    size_t body = core->type->state_size(core);
    core->type->save_state(core, state);
    uint64_t seal = fingerprint(identity, state, body);
    memcpy((uint8_t *)state + body, &seal, sizeof seal);
    return true;
}

bool state_load(Core *core, uint64_t identity, const void *state, size_t size) {
    if (size != state_size(core))
        return false;
    size_t body = core->type->state_size(core);
    uint64_t seal = fingerprint(identity, state, body);
    if (memcmp((const uint8_t *)state + body, &seal, sizeof seal) != 0)
        return false;
    core->type->load_state(core, state);
    return true;
}
