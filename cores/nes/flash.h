/* The SST39SF0x0 flash chip in which GTROM and UNROM 512 keep both program and saves. */
#pragma once

#include "cores/nes/types.h"

enum { FLASH_CAPACITY = 512 * 1024 };

typedef struct {
    enum { FLASH_READING, FLASH_IDENTIFYING, FLASH_BUSY } mode;
    uint8_t unlock_step;
    uint8_t command; /* the last one, while it waits for more; else 0 */
    uint8_t status;
} Flash;

/* The addresses are the CPU's, in whichever bank is switched in. */
void nes_flash_write(Nes *nes, uint16_t address, uint8_t value);
/* What the chip shows in place of its contents while it is not FLASH_READING. */
uint8_t nes_flash_read_status(Nes *nes, uint16_t address);
void nes_flash_finish(Nes *nes);
