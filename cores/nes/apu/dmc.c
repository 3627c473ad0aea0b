/* The delta modulation channel, which plays samples that DMA brings it a byte at a time. */
#include "cores/nes/apu/parts.h"

enum { DMC_LOOP = 0x40, DMC_IRQ = 0x80 };

static unsigned bit_cycles(const Nes *nes) {
    static const uint16_t cycles[2][16] = {
        {428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54},
        {398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50},
    };
    return cycles[nes->setup.model == MODEL_PAL][nes->state.apu.dmc.control & 15];
}

/* An order takes effect on the get cycle of the second APU cycle after this one. */
static uint64_t after_delay(const Nes *nes) {
    return nes->state.cycle + (nes_is_get_cycle(nes->state.cycle) ? 4 : 3);
}

void nes_dmc_power_on(Nes *nes) {
    nes->state.apu.dmc = (Dmc){.bits_left = 8, .silent = true, .next_bit_at = after_delay(nes)};
}

static void play_bit(Dmc *dmc) {
    int level = dmc->level + (dmc->shifter & 1 ? 2 : -2);
    if (!dmc->silent && level >= 0 && level < 128)
        dmc->level = (uint8_t)level;
    dmc->shifter >>= 1;
    if (--dmc->bits_left)
        return;
    dmc->bits_left = 8;
    dmc->shifter = dmc->buffer;
    dmc->silent = !dmc->buffer_full;
    if (dmc->buffer_full)
        dmc->emptied_at = dmc->next_bit_at;
    dmc->buffer_full = false;
}

void nes_dmc_run(Nes *nes, uint64_t until) {
    Dmc *dmc = &nes->state.apu.dmc;
    for (; dmc->next_bit_at < until; dmc->next_bit_at += bit_cycles(nes))
        play_bit(dmc);
}

uint64_t nes_dmc_next_fetch(const Nes *nes) {
    const Dmc *dmc = &nes->state.apu.dmc;
    uint64_t empty_at = dmc->buffer_full
                            ? dmc->next_bit_at + (dmc->bits_left - 1U) * bit_cycles(nes)
                            : dmc->emptied_at;
    uint64_t cycle = later(empty_at + 1, dmc->starts_at);
    return dmc->bytes_left || later(cycle, nes->state.cycle) < dmc->stops_at ? cycle : NEVER;
}

static void set_irq(Nes *nes, bool irq) {
    nes->state.apu.dmc.irq = irq;
    nes_set_irq(nes, IRQ_DMC, irq ? nes->state.cycle + 1 : NEVER);
}

static void restart(Dmc *dmc) {
    dmc->address = 0xC000 + dmc->start * 64;
    dmc->bytes_left = dmc->length * 16 + 1;
}

void nes_dmc_deliver(Nes *nes, uint8_t byte) {
    Dmc *dmc = &nes->state.apu.dmc;
    nes_apu_catch_up(nes);
    dmc->buffer = byte;
    dmc->buffer_full = true;
    dmc->address = (dmc->address + 1) | ROM_ADDRESS;
    if (dmc->bytes_left && --dmc->bytes_left == 0) {
        dmc->stops_at = after_delay(nes);
        if (dmc->control & DMC_LOOP)
            restart(dmc);
        else if (dmc->control & DMC_IRQ)
            set_irq(nes, true);
    }
    nes_dma_schedule(nes);
}

void nes_dmc_enable(Nes *nes, bool enabled) {
    Dmc *dmc = &nes->state.apu.dmc;
    set_irq(nes, false);
    if (enabled && !dmc->bytes_left) {
        restart(dmc);
        dmc->starts_at = after_delay(nes);
    } else if (!enabled && dmc->bytes_left) {
        dmc->bytes_left = 0;
        dmc->stops_at = after_delay(nes);
    }
    nes_dma_schedule(nes);
}

void nes_dmc_write(Nes *nes, unsigned port, uint8_t value) {
    Dmc *dmc = &nes->state.apu.dmc;
    switch (port) {
    case 0:
        dmc->control = value;
        if (!(value & DMC_IRQ))
            set_irq(nes, false);
        nes_dma_schedule(nes);
        break;
    case 1: dmc->level = value & 0x7F; break;
    case 2: dmc->start = value; break;
    default: dmc->length = value; break;
    }
}
