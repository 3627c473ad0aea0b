/* Runs one of the program's routines for the caller, and then lets the program go on. */
#include "cores/nes/cpu/flow.h"
#include "cores/nes/inspect.h"

#include <string.h>

static void switch_quietly(Nes *nes) {
    Probe probe = nes->core.probe;
    nes->core.probe.wanted &= ~FACT_BIT(FACT_CODE_MOVED);
    nes_cartridge_switch(nes);
    nes->core.probe = probe;
}

/* Through the board's register, so that it stays switched in if the routine writes to others. */
static bool switch_in(Nes *nes, Address routine) {
    if (routine.offset < ROM_ADDRESS || routine.bank == BANK_MAPPED)
        return true;
    uint8_t *bank = nes->board->bank_register ? nes->board->bank_register(nes, routine.offset)
                                              : &nes->state.board.latch;
    const uint8_t original = *bank;
    for (unsigned change = 0; change <= UINT8_MAX; change++) {
        Mapping mapping;
        *bank = original ^ change;
        nes_find_mapping(nes, &mapping);
        if ((mapping.cpu[routine.offset / CPU_PAGE_SIZE] - nes->prg) / nes->bank_size ==
                routine.bank &&
            memcmp(mapping.video, nes->mapping.video, sizeof mapping.video) == 0) {
            switch_quietly(nes);
            return true;
        }
    }
    *bank = original;
    return false;
}

bool nes_begin_call(Core *core, Address routine) {
    Nes *nes = (Nes *)core;
    NesState *state = &nes->state;
    NesCpu *cpu = &state->cpu;
    state->before_call.cpu = *cpu;
    state->before_call.board = state->board;
    state->before_call.board_irq_at = state->irq_at[IRQ_BOARD];
    Address from = nes_address(nes, cpu->registers.pc);
    if (!switch_in(nes, routine))
        return false;
    uint16_t last = cpu->registers.pc - 1;
    nes_store(nes, STACK_PAGE + cpu->registers.s--, (Byte){.value = last >> 8});
    nes_store(nes, STACK_PAGE + cpu->registers.s--, (Byte){.value = (uint8_t)last});
    cpu->registers.pc = routine.offset;
    cpu->called_from_outside = true;
    cpu->interrupt_polled = cpu->jammed = false;
    nes_note_call(nes, from, routine.offset, cpu->registers.s, false);
    return true;
}

void nes_end_call(Core *core) {
    Nes *nes = (Nes *)core;
    NesState *state = &nes->state;
    NesCpu cpu = state->before_call.cpu;
    cpu.nmi_line = state->cpu.nmi_line;
    cpu.nmi_pending = state->cpu.nmi_pending;
    cpu.loop.changed = true;
    state->board = state->before_call.board;
    switch_quietly(nes);
    state->cpu = cpu;
    nes_set_irq(nes, IRQ_BOARD, state->before_call.board_irq_at);
    nes_ppu_schedule(nes);
}
