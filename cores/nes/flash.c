#include "cores/nes/nes.h"

#include <string.h>

enum {
    SECTOR_SIZE = 0x1000,
    COMMAND_ADDRESS = 0x5555,
    UNLOCK_ADDRESS = 0x2AAA,

    ERASE_CHIP = 0x10,
    ERASE_SECTOR = 0x30,
    PREPARE_ERASE = 0x80,
    IDENTIFY = 0x90,
    PROGRAM = 0xA0,
    LEAVE_IDENTIFY = 0xF0,

    /* The data sheet's typical times of 14 us, 18 ms and 70 ms. */
    PROGRAM_CYCLES = 25,
    SECTOR_CYCLES = 32216,
    CHIP_CYCLES = 125284,
};

/* Until the work is done, bit 7 reads as the opposite of what it will be. */
static void become_busy(Nes *nes, uint16_t address, uint8_t result, unsigned cycles) {
    nes->state.flash = (Flash){.mode = FLASH_BUSY, .status = ~result & 0x80};
    nes_schedule(nes, EVENT_FLASH, nes->state.cycle + cycles);
    nes_report_byte(nes, FACT_SAVE_WRITE, address, result);
}

void nes_flash_finish(Nes *nes) {
    nes->state.flash.mode = FLASH_READING;
    nes_schedule(nes, EVENT_FLASH, NEVER);
}

static void run_command(Nes *nes, uint16_t address, size_t offset, uint8_t command) {
    Flash *flash = &nes->state.flash;
    bool may_erase = flash->command == PREPARE_ERASE;
    bool at_command_address = offset % 0x8000 == COMMAND_ADDRESS;
    flash->command = 0;
    if (may_erase && command == ERASE_SECTOR) {
        memset(nes->state.flash_contents + offset - offset % SECTOR_SIZE, 0xFF, SECTOR_SIZE);
        become_busy(nes, address, 0xFF, SECTOR_CYCLES);
    } else if (may_erase && at_command_address && command == ERASE_CHIP) {
        memset(nes->state.flash_contents, 0xFF, nes->flash_size);
        become_busy(nes, address, 0xFF, CHIP_CYCLES);
    } else if (!may_erase && at_command_address) {
        flash->command = command;
        flash->mode = command == IDENTIFY ? FLASH_IDENTIFYING : FLASH_READING;
    }
}

void nes_flash_write(Nes *nes, uint16_t address, uint8_t value) {
    Flash *flash = &nes->state.flash;
    if (!nes->flash_size || flash->mode == FLASH_BUSY)
        return;
    size_t offset =
        (size_t)(nes->mapping.cpu[address / CPU_PAGE_SIZE] - nes->prg) + address % CPU_PAGE_SIZE;
    unsigned step = flash->unlock_step;
    flash->unlock_step = 0;
    if (flash->command == PROGRAM) {
        /* Only erasing can set a bit. */
        nes->state.flash_contents[offset] &= value;
        become_busy(nes, address, value, PROGRAM_CYCLES);
    } else if (step == 2) {
        run_command(nes, address, offset, value);
    } else if (step == 0 ? offset % 0x8000 == COMMAND_ADDRESS && value == 0xAA
                         : offset % 0x8000 == UNLOCK_ADDRESS && value == 0x55) {
        flash->unlock_step = step + 1;
    } else {
        flash->command = 0;
        if (value == LEAVE_IDENTIFY)
            flash->mode = FLASH_READING;
    }
}

uint8_t nes_flash_read_status(Nes *nes, uint16_t address) {
    enum { MAKER_SST = 0xBF, SST39SF010 = 0xB5, SST39SF020 = 0xB6, SST39SF040 = 0xB7 };
    nes->state.cpu.loop.changed = true;
    if (nes->state.flash.mode == FLASH_BUSY)
        return nes->state.flash.status ^= 0x40;
    if (address % 2 == 0)
        return MAKER_SST;
    return nes->flash_size > 0x40000   ? SST39SF040
           : nes->flash_size > 0x20000 ? SST39SF020
                                       : SST39SF010;
}
