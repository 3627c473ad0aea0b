#include "harness/script/sound_writes.h"

enum {
    GAME_BOY_FIRST = 0xFF10,
    GAME_BOY_COUNT = 0x30,
    NES_FIRST = 0x4000,
    NES_COUNT = 0x18,
    NES_OAM_DMA = 0x4014,
    NES_CHANNELS = 0x4015,
    NES_PADS = 0x4016,
    PLAYS_SAMPLE = 0x10,
};

typedef struct {
    const Game *game;
    uint16_t first, count; /* the chip's registers */
    uint64_t digest;
    bool plays_samples;
} SoundWrites;

static uint64_t mix(uint64_t digest, uint64_t value) {
    digest = (digest ^ value) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

static void add_write(SoundWrites *writes, uint64_t address, uint8_t value) {
    writes->plays_samples |= address == NES_CHANNELS && value & PLAYS_SAMPLE;
    if (address != NES_OAM_DMA && address != NES_PADS)
        writes->digest =
            mix(writes->digest, writes->game->frames_played << 24 | address << 8 | value);
}

static bool take_write(const Hook *hook, const Fact *fact, GError **error G_GNUC_UNUSED) {
    add_write(hook->data, fact->byte.address.offset, fact->byte.value);
    return true;
}

void sound_writes_follow(lua_State *lua, Game *game) {
    SoundWrites *writes = lua_newuserdatauv(lua, sizeof *writes, 0);
    bool is_nes = machine_console(game->machine)->family == FAMILY_NES;
    *writes = (SoundWrites){.game = game,
                            .first = is_nes ? NES_FIRST : GAME_BOY_FIRST,
                            .count = is_nes ? NES_COUNT : GAME_BOY_COUNT,
                            .digest = 1};
    lua_rawsetp(lua, LUA_REGISTRYINDEX, game);
    instruments_add_hook(&game->instruments, (Hook){.facts = FACT_BIT(FACT_WRITE),
                                                    .address = {BANK_MAPPED, writes->first},
                                                    .size = writes->count,
                                                    .run = take_write,
                                                    .data = writes});
}

static SoundWrites *writes_of(lua_State *lua, const Game *game) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, game);
    SoundWrites *writes = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return writes;
}

void sound_writes_note(lua_State *lua, const Game *game, Address address, const uint8_t *bytes,
                       size_t count) {
    SoundWrites *writes = writes_of(lua, game);
    for (size_t i = 0; writes && i < count; i++)
        if (address.offset + i - writes->first < writes->count)
            add_write(writes, address.offset + i, bytes[i]);
}

uint64_t sound_writes_digest(lua_State *lua, const Game *game) {
    const SoundWrites *writes = writes_of(lua, game);
    return writes && !writes->plays_samples ? mix(writes->digest, game->frames_played) : 0;
}
