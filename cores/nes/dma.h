/* The 2A03's two DMA units, which halt the CPU to copy a page to OAM or a byte to the DMC. */
#pragma once

#include "cores/nes/memory.h"

typedef struct {
    bool oam_wanted;
    uint8_t oam_page;
    uint8_t buffer_pages; /* a bit for each page of work RAM that may hold sprites */
    bool buffer_known;
    uint32_t page_read_on_frame[WORK_RAM_SIZE / OAM_SIZE];
} NesDma;

void nes_dma_power_on(Nes *nes);
void nes_dma_request_oam(Nes *nes, uint8_t page);
/* To be called whenever the time of the DMC's next fetch may have changed. */
void nes_dma_schedule(Nes *nes);
/* Runs the transfers that are due, for as long as they halt a CPU that is reading an address. */
void nes_dma_run(Nes *nes, uint16_t cpu_address);
void nes_dma_end_frame(Nes *nes);
bool nes_dma_is_sprite_buffer(const Nes *nes, unsigned work_ram_address);
