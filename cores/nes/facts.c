/* Stamps facts with their time and place, and hands them to the listener. */
#include "cores/nes/nes.h"

Moment nes_now(const Nes *nes) {
    unsigned place = nes_ppu_place(nes, nes_dots_at(nes, nes->state.cycle));
    return (Moment){nes->state.cycle, nes->state.frame, place / DOTS_PER_LINE,
                    place % DOTS_PER_LINE};
}

void nes_report_at(Nes *nes, Fact *fact, Moment when) {
    if (!nes_wants(nes, fact->kind))
        return;
    fact->when = when;
    fact->pc = nes->state.cpu.instruction;
    fact->stack = &nes->state.cpu.calls;
    nes->core.probe.report(nes->core.probe.listener, fact);
}

void nes_report(Nes *nes, Fact *fact) {
    if (nes_wants(nes, fact->kind))
        nes_report_at(nes, fact, nes_now(nes));
}

void nes_report_byte(Nes *nes, FactKind kind, uint16_t address, uint8_t value) {
    if (nes_wants(nes, kind))
        nes_report(nes, &(Fact){.kind = kind, .byte = {nes_address(nes, address), value}});
}
