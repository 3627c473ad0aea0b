/* Drives a machine for a test. Whatever goes wrong unexpectedly fails the test. */
#pragma once

#include "harness/machine/machine.h"
#include "tests/support/run.h"

#define GB_GAME BUILT("tests/roms/gb/machine/game.gb")
#define NES_GAME BUILT("tests/roms/nes/machine/game.nes")
#define GTROM_GAME BUILT("tests/roms/nes/machine/game-gtrom.nes")
#define MOCK_CORE BUILT("tests/machine/mock_libretro.so")

/* Both games' variables, from the start of work RAM; the fourth and fifth differ. */
enum { FRAMES, BUTTONS, SCROLL, GB_SPLIT, GB_HOURS, UNTOUCHED, NES_PORTS };
enum { NES_MASK = GB_SPLIT, NES_BOOTS = GB_HOURS, GB_RAM = 0xC000 };

#define AT(offset) ((Address){BANK_MAPPED, offset})

/* ROMs live as long as the test. */
const Rom *load(const char *path);
const Rom *load_changed(const char *path, size_t offset, uint8_t value);

/* Skips the test if the core is not installed. Only Mesen may be missing in CI. */
void need_core(const char *core);
Machine *power_on(const Rom *rom, MachineOptions options);

void hold(Machine *machine, unsigned buttons, int frames);
/* Buttons that depend only on the frame's number, and never hold opposite directions. */
Pads busy_pads(uint32_t frame);
void play(Machine *machine, int frames);

uint8_t peek(Machine *machine, Address address);
void poke(Machine *machine, Address address, uint8_t value);
uint8_t saved_byte(Machine *machine, size_t offset);
/* A hash of the last picture. */
unsigned look(Machine *machine);
/* Of a twin run. */
void assert_agreed(const Machine *machine);

/* Clears the error, which must have this code and hold these words. */
void assert_error(GError **error, ErrorCode code, const char *words);
#define assert_done(call)                                                                          \
    do {                                                                                           \
        GError *error = NULL;                                                                      \
        bool done = call;                                                                          \
        cr_assert(done, "%s", error ? error->message : #call);                                     \
    } while (0)
#define assert_fails(call, code, words)                                                            \
    do {                                                                                           \
        GError *error = NULL;                                                                      \
        cr_assert_not(call);                                                                       \
        assert_error(&error, code, words);                                                         \
    } while (0)
