/* The CGB's VRAM DMA: blocks of 16 bytes, all at once or one in each HBlank. The CPU waits. */
#pragma once

#include "cores/console.h"

typedef struct Gb Gb;

typedef struct {
    uint16_t source, destination; /* as written, until a transfer drops their low four bits */
    uint8_t blocks_left;          /* less one, as HDMA5 shows it */
    uint16_t copied;
    bool is_active, in_hblanks;
    bool block_due;
    bool halted_in_hblank;
    bool stall_reported;
} GbVramDma;

void gb_vram_dma_write(Gb *gb, uint16_t address, uint8_t value);
uint8_t gb_vram_dma_status(const Gb *gb);

/* Copies what is due, and moves time on by as long as that takes. */
void gb_vram_dma_run(Gb *gb);

void gb_vram_dma_hblank(Gb *gb, uint64_t time);
void gb_vram_dma_screen_off(Gb *gb, bool was_in_hblank);
void gb_vram_dma_cpu_halted(Gb *gb);
void gb_vram_dma_cpu_woken(Gb *gb);
