/* The CPU's address space, one access at a time. None of these moves the clock. */
#pragma once

#include "cores/nes/types.h"

enum {
    PPU_PORTS = 0x2000,
    PORT_STATUS = 0x2002,
    PORT_OAM_DATA = 0x2004,
    PORT_DATA = 0x2007,
    CPU_PORTS = 0x4000,
    PORT_OAM_DMA = 0x4014,
    PORT_SOUND_STATUS = 0x4015,
    PORT_PAD_1 = 0x4016,
    PORT_PAD_2 = 0x4017,
    PORT_DEBUG = 0x401B, /* unused by the console; llvm-mos prints through it */
    CPU_PORTS_END = 0x4020,
};

Byte nes_bus_read(Nes *nes, uint16_t address);
void nes_bus_write(Nes *nes, uint16_t address, Byte byte);
/* A read by DMA, while the halted CPU holds an address of its own. */
Byte nes_bus_read_for_dma(Nes *nes, uint16_t address, uint16_t cpu_address, bool is_sample);

/* Reports what is notable about an access that an instruction meant, unlike a dummy one. */
void nes_bus_note_access(Nes *nes, uint16_t address, uint8_t value, bool is_write);

/* Handles all events that are due as this cycle begins, except DMA, which waits for a read. */
void nes_run_events(Nes *nes);
