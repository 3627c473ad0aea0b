#include "cores/nes/cpu/flow.h"

void nes_report_step(Nes *nes, StepKind kind) {
    static const FactKind facts[] = {[STEP_JUMP] = FACT_JUMP,
                                     [STEP_CALL] = FACT_CALL,
                                     [STEP_RETURN] = FACT_RETURN,
                                     [STEP_INTERRUPT] = FACT_INTERRUPT,
                                     [STEP_BANK_SWITCH] = FACT_CODE_MOVED};
    const NesCpu *cpu = &nes->state.cpu;
    if (nes_wants(nes, facts[kind]))
        nes_report(nes,
                   &(Fact){.kind = facts[kind],
                           .step = {cpu->instruction, nes_address(nes, cpu->registers.pc), kind}});
}

void nes_report_return(Nes *nes, bool left_interrupt) {
    nes_report_step(nes, STEP_RETURN);
    if (!left_interrupt)
        return;
    nes->state.cpu.waiting.reported = false;
    nes_report(nes, &(Fact){.kind = FACT_INTERRUPT_RETURN});
}

void nes_note_stack_start(Nes *nes) {
    NesCpu *cpu = &nes->state.cpu;
    /* Programs that load 0 mean the whole page: only their first push lands at its bottom. */
    uint8_t start = cpu->registers.s ? cpu->registers.s : 0xFF;
    cpu->stack =
        (StackUse){.start = start, .lowest = start + 1, .from_zero = cpu->registers.s == 0};
}

void nes_note_pushes(Nes *nes, int count, bool is_return_address) {
    StackUse *stack = &nes->state.cpu.stack;
    uint8_t last = nes->state.cpu.registers.s + 1;
    bool has_room = !stack->is_full && stack->lowest > (stack->from_zero ? 3 : 0xFF);
    bool wrapped = !has_room && (last + count > 0x100 || (stack->is_full && last + count == 0x100));
    if ((last >= stack->lowest && !wrapped) || (last == 0 && has_room))
        return;
    stack->is_full = last == 0;
    stack->lowest = stack->is_full ? 0x100 : last;
    nes->state.cpu.loop.changed = true;
    PushFact push = {{0, STACK_PAGE + last}, STACK_PAGE + stack->start, is_return_address, wrapped};
    nes_report(nes, &(Fact){.kind = FACT_STACK_DEEPER, .push = push});
}
