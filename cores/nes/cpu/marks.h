/* How never-written marks pass through the CPU: a copy carries them on, and all else is a use. */
#pragma once

#include "cores/nes/cpu/opcodes.h"
#include "cores/nes/types.h"

/* To be called before the operation changes the registers. */
void nes_follow_marks(Nes *nes, Operation operation, Byte operand);
/* The mark of what a write stores. */
Mark nes_written_mark(Nes *nes, Operation operation);
bool nes_registers_hold_junk(const Nes *nes);
