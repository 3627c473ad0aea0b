/* The DMG's three palette registers, the CGB's palette RAM, and the colours that they come to. */
#pragma once

#include "cores/gb/cells.h"

/* BGP, OBP0, OBP1, and the CGB's index and data registers. */
void gb_palettes_write(Gb *gb, uint16_t address, uint8_t value, Mark mark);
uint8_t gb_palettes_peek(const Gb *gb, uint16_t address);
uint8_t gb_palettes_read_data(Gb *gb, uint16_t address, Mark *mark);

/* Works out all of Gb.colors afresh. */
void gb_palettes_refresh(Gb *gb);
