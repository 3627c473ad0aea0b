/* The facts about a program's use of its board: bus conflicts, banks that it takes for granted at
 * power-on, and writes in several steps that an interrupt comes between. */
#pragma once

#include "cores/nes/types.h"

enum { SEQUENCE_LEVELS = 4 };

/* What the main program, or one level of interrupt, believes that it has told the board. */
typedef struct {
    uint8_t bits, count;     /* MMC1: shifted in so far. MMC3: the register, and whether any is */
    uint8_t missed_register; /* MMC1: the CPU page of one that did not get its value; or 0 */
} Sequence;

typedef struct {
    Sequence levels[SEQUENCE_LEVELS];
    uint8_t selecting_level; /* MMC3 */
} BankSequences;

/* For a write to BoardState.latch. Returns the byte of ROM that fights it. */
uint8_t nes_check_conflict(Nes *nes, uint16_t address, uint8_t value);

/* The program has now chosen the banks in these pages. */
void nes_choose_pages(Nes *nes, unsigned pages);
/* For a byte that it reads or runs, while NesState.unchosen_pages has any. */
void nes_check_start_bank(Nes *nes, uint16_t address);

void nes_follow_mmc1_reset(Nes *nes);
/* `result` is what the addressed register holds afterwards. */
void nes_follow_mmc1_bit(Nes *nes, uint16_t address, bool bit, uint8_t result);
void nes_follow_mmc3_select(Nes *nes, uint8_t index);
void nes_follow_mmc3_bank(Nes *nes, uint16_t address, uint8_t value, uint8_t index);
