/* Which code ran. Between one step and the next the CPU runs straight on, so each pair of steps
 * gives a block of instructions, and no instruction needs to be watched. */
#pragma once

#include "cores/core.h"
#include "harness/result/coverage.h"

typedef struct BlockCounter BlockCounter;

BlockCounter *block_counter_new(Core *core);
void block_counter_free(BlockCounter *counter);

/* Takes the STEP_FACTS, with no jump left out. */
void block_counter_take(BlockCounter *counter, const Fact *fact);
/* Around anything that moves the CPU from outside. */
void block_counter_pause(BlockCounter *counter);
void block_counter_resume(BlockCounter *counter);

/* Adds the blocks so far to an array of Block. */
void block_counter_list(BlockCounter *counter, GArray *blocks);
