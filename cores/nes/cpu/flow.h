/* What both interpreters note about jumps: the call stack, and loops that only wait. */
#pragma once

#include "cores/nes/cpu/alu.h"
#include "cores/nes/nes.h"

/* The cycle up to which no event, interrupt or DMA can come. */
static inline uint64_t nes_quiet_until(const Nes *nes) {
    const NesState *state = &nes->state;
    if (state->cpu.nmi_pending || state->cpu.interrupt_polled || state->frame_ended ||
        nes->stopping || nes->setup.no_shortcuts)
        return 0;
    return state->cpu.registers.interrupts_off ? state->next_event
                                               : earlier(state->next_event, state->next_irq);
}

/* To be called on each jump backwards. Returns the cycles that the turn took if it changed nothing,
 * so that all further turns will be the same; else 0. */
ALWAYS_INLINE uint64_t nes_close_loop(Nes *nes, const Registers *cpu, uint64_t cycle) {
    Loop *loop = &nes->state.cpu.loop;
    if (loop->changed) {
        loop->changed = false;
        loop->registers = 0;
        return 0;
    }
    uint64_t registers = (uint64_t)cpu->pc << 40 | (uint64_t)pack_flags(cpu) << 32 |
                         (uint32_t)cpu->s << 24 | (uint32_t)(cpu->y << 16 | cpu->x << 8 | cpu->a);
    uint64_t turn = cycle - loop->closed_at;
    loop->closed_at = cycle;
    if (registers == loop->registers)
        return turn;
    loop->registers = registers;
    nes->loop_holds_until = NEVER;
    return 0;
}

/* Reports such a loop, and skips as many whole turns of it as nothing can disturb. */
void nes_wait_in_loop(Nes *nes, uint64_t turn);

/* A loop's own jump is noted once, so that it neither wipes the trail nor counts as a change. */
static inline void nes_note_jump(Nes *nes, Address from, uint16_t target) {
    CallStack *calls = &nes->state.cpu.calls;
    const Step *last = &calls->trail[(calls->steps_taken - 1) % TRAIL_LENGTH];
    if (last->kind == STEP_JUMP && last->from.offset == from.offset && last->to.offset == target)
        return;
    call_stack_note(calls, STEP_JUMP, from, nes_address(nes, target));
    nes->state.cpu.loop.changed = true;
}

static inline void nes_note_call(Nes *nes, Address from, uint16_t target, uint8_t stack_pointer,
                                 bool is_interrupt) {
    call_stack_enter(&nes->state.cpu.calls, (Call){from, nes_address(nes, target),
                                                   STACK_PAGE + stack_pointer, is_interrupt});
    nes->state.cpu.loop.changed = true;
}

/* Returns whether this left an interrupt handler. */
static inline bool nes_note_return(Nes *nes, Address from, uint16_t target, uint8_t stack_pointer) {
    nes->state.cpu.loop.changed = true;
    return call_stack_return(&nes->state.cpu.calls, from, nes_address(nes, target),
                             STACK_PAGE + stack_pointer);
}

void nes_report_interrupt_return(Nes *nes);
