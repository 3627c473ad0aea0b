/* Follows junk through the CPU's registers (junk.c) and onto the screen (junk_shown.c).
 *
 * Copying junk is harmless, so a load only marks the register. While any register is marked, the
 * CPU goes one instruction at a time, without the page table; ordinary code pays nothing. */
#pragma once

#include "cores/gb/cells.h"
#include "cores/gb/cpu.h"
#include "cores/gb/objects.h"

typedef struct {
    Mark registers[REG_COUNT];
    bool in_registers;
    Mark loaded[2];                 /* by this instruction, from an even and from an odd address */
    Mark storing[2];                /* by this instruction, in order */
    uint8_t in_background_palettes; /* how many marks */
    bool positions_checked;         /* in this frame */
    uint8_t shown;                  /* a bit for each JunkEffect reported in this frame */
} GbJunk;

void gb_junk_before_instruction(Gb *gb, uint8_t opcode);
void gb_junk_loaded(Gb *gb, uint16_t address, Mark mark);
/* The mark of the next byte that this instruction writes. */
Mark gb_junk_stored(Gb *gb);
/* Call it if the instruction began with marked registers or loaded junk. */
void gb_junk_after_instruction(Gb *gb);

void gb_junk_check_background(Gb *gb);
void gb_junk_check_objects(Gb *gb, ObjectSet in_range);
/* Whether showing this object could show junk, whatever the tiles hold. */
bool gb_junk_suspects_object(const Gb *gb, int slot);
