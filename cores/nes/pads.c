#include "cores/nes/bus.h"
#include "cores/nes/nes.h"

/* An NES pad has A and B where an SNES pad has B and Y. */
static uint32_t standard_report(uint16_t held) {
    return (held & 0xFC) | (held & BUTTON_A ? 1 : 0) | (held & BUTTON_B ? 2 : 0);
}

/* Nintendo's pads all go on with ones after their last button. */
static uint32_t report(const Nes *nes, unsigned port) {
    const uint16_t *held = nes->state.pads.buttons.held;
    switch (nes->core.controllers) {
    case CONTROLLERS_SNES: return 0xFFFF0000 | (held[port] & 0xFFF);
    case CONTROLLERS_FOUR_SCORE: {
        uint32_t signature = 0x08 >> port;
        return 0xFF000000 | signature << 16 | standard_report(held[port + 2]) << 8 |
               standard_report(held[port]);
    }
    default: return 0xFFFFFF00 | standard_report(held[port]);
    }
}

void nes_pads_write(Nes *nes, uint8_t value) {
    NesPads *pads = &nes->state.pads;
    uint64_t cycle = nes->state.cycle;
    /* The pin follows the register only once in an APU cycle, so it can miss a short pulse. */
    bool missed = cycle == pads->strobed_at + 1 && nes_is_get_cycle(cycle);
    if (pads->strobe && !missed)
        for (unsigned port = 0; port < 2; port++) {
            pads->ports[port].bits = report(nes, port);
            pads->ports[port].is_fresh = true;
        }
    if (!pads->strobe)
        pads->strobed_at = cycle;
    pads->strobe = value & 1;
}

bool nes_pads_read(Nes *nes, unsigned port) {
    NesPads *pads = &nes->state.pads;
    nes->state.frame_fact.pad_read = true;
    if (pads->strobe)
        return report(nes, port) & 1;
    if (pads->ports[port].is_fresh)
        nes_report_byte(nes, FACT_PAD_PASS, PORT_PAD_1 + port, 0);
    pads->ports[port].is_fresh = false;
    /* Reads on adjacent cycles are one long clock pulse to the pad. */
    if (nes->state.cycle != pads->ports[port].read_at + 1) {
        pads->ports[port].output = pads->ports[port].bits & 1;
        pads->ports[port].bits = pads->ports[port].bits >> 1 | 0x80000000;
    }
    pads->ports[port].read_at = nes->state.cycle;
    return pads->ports[port].output;
}
