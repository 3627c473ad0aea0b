#include "cores/nes/cpu/marks.h"

#include "cores/nes/nes.h"

void nes_cpu_use(Nes *nes, Mark *mark) {
    if (!*mark)
        return;
    nes->state.cpu.loop.changed = true;
    nes_report_junk(nes, JUNK_USED, *mark, nes_now(nes));
    *mark = 0;
}

bool nes_registers_hold_junk(const Nes *nes) {
    const NesCpu *cpu = &nes->state.cpu;
    return cpu->marks.a | cpu->marks.x | cpu->marks.y | cpu->marks.flags;
}

/* Whether one known input settles the result, as in `and #0`. */
static bool ignores_junk(const NesCpu *cpu, Operation operation, Byte operand) {
    uint8_t settling = operation == AND ? 0x00 : 0xFF;
    return (operation == AND || operation == ORA) &&
           ((!operand.mark && operand.value == settling) ||
            (!cpu->marks.a && cpu->registers.a == settling));
}

static void compute(Nes *nes, Operation operation, Byte operand) {
    NesCpu *cpu = &nes->state.cpu;
    if (ignores_junk(cpu, operation, operand))
        cpu->marks.a = operand.mark = 0;
    nes_cpu_use(nes, &operand.mark);
    bool takes_x = operation == CPX || operation == INX || operation == DEX;
    bool takes_y = operation == CPY || operation == INY || operation == DEY;
    bool takes_memory_alone = operation >= ASL && operation <= DEC;
    if (takes_x || operation == ANE || operation == AXS)
        nes_cpu_use(nes, &cpu->marks.x);
    if (takes_y)
        nes_cpu_use(nes, &cpu->marks.y);
    if (!takes_x && !takes_y && !takes_memory_alone)
        nes_cpu_use(nes, &cpu->marks.a);
    cpu->marks.flags = 0;
}

void nes_follow_marks(Nes *nes, Operation operation, Byte operand) {
    NesCpu *cpu = &nes->state.cpu;
    if (!operand.mark && !nes_registers_hold_junk(nes))
        return;
    switch (operation) {
    case LDA: cpu->marks.flags = cpu->marks.a = operand.mark; break;
    case LDX: cpu->marks.flags = cpu->marks.x = operand.mark; break;
    case LDY: cpu->marks.flags = cpu->marks.y = operand.mark; break;
    case LAX:
    case LAS: cpu->marks.flags = cpu->marks.a = cpu->marks.x = operand.mark; break;
    case TAX: cpu->marks.flags = cpu->marks.x = cpu->marks.a; break;
    case TAY: cpu->marks.flags = cpu->marks.y = cpu->marks.a; break;
    case TXA: cpu->marks.flags = cpu->marks.a = cpu->marks.x; break;
    case TYA: cpu->marks.flags = cpu->marks.a = cpu->marks.y; break;
    case TSX: cpu->marks.flags = cpu->marks.x = 0; break;
    case TXS: nes_cpu_use(nes, &cpu->marks.x); break;
    /* BIT is often run only to skip two bytes or touch a port, so it is no use until a branch. */
    case BIT: cpu->marks.flags = operand.mark; break;
    case BPL:
    case BMI:
    case BNE:
    case BEQ: nes_cpu_use(nes, &cpu->marks.flags); break;
    case NOP: break;
    default:
        if (operation < CLC)
            compute(nes, operation, operand);
    }
}

Mark nes_written_mark(Nes *nes, Operation operation) {
    NesCpu *cpu = &nes->state.cpu;
    switch (operation) {
    case STA: return cpu->marks.a;
    case STX:
    case SHX: return cpu->marks.x;
    case STY:
    case SHY: return cpu->marks.y;
    default: return cpu->marks.a ? cpu->marks.a : cpu->marks.x;
    }
}
