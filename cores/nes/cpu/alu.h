/* What each operation does to the registers, apart from all timing. */
#pragma once

#include "cores/nes/cpu/cpu.h"
#include "cores/nes/cpu/opcodes.h"

enum { FLAG_BREAK = 0x10 };

ALWAYS_INLINE uint8_t pack_flags(const Registers *cpu) {
    return (cpu->sign & 0x80) | cpu->overflow << 6 | 0x20 | cpu->decimal << 3 |
           cpu->interrupts_off << 2 | (cpu->nonzero == 0) << 1 | cpu->carry;
}

ALWAYS_INLINE void unpack_flags(Registers *cpu, uint8_t flags) {
    cpu->sign = flags;
    cpu->overflow = flags & 0x40;
    cpu->decimal = flags & 0x08;
    cpu->interrupts_off = flags & 0x04;
    cpu->nonzero = ~flags & 0x02;
    cpu->carry = flags & 0x01;
}

/* Sets N and Z by a result, and returns it. */
ALWAYS_INLINE uint8_t tested(Registers *cpu, unsigned result) {
    return cpu->sign = cpu->nonzero = (uint8_t)result;
}

/* The 2A03 has no decimal mode. */
ALWAYS_INLINE void add(Registers *cpu, uint8_t value) {
    unsigned sum = cpu->a + value + cpu->carry;
    cpu->overflow = (cpu->a ^ sum) & (value ^ sum) & 0x80;
    cpu->carry = sum > 0xFF;
    cpu->a = tested(cpu, sum);
}

ALWAYS_INLINE uint8_t compare(Registers *cpu, uint8_t left, uint8_t right) {
    cpu->carry = left >= right;
    return tested(cpu, left - right);
}

ALWAYS_INLINE uint8_t shift_left(Registers *cpu, uint8_t value, bool low_bit) {
    cpu->carry = value & 0x80;
    return tested(cpu, value << 1 | low_bit);
}

ALWAYS_INLINE uint8_t shift_right(Registers *cpu, uint8_t value, bool high_bit) {
    cpu->carry = value & 1;
    return tested(cpu, value >> 1 | high_bit << 7);
}

ALWAYS_INLINE void alu_read(Registers *cpu, Operation operation, uint8_t value) {
    switch (operation) {
    case LDA: cpu->a = tested(cpu, value); break;
    case LDX: cpu->x = tested(cpu, value); break;
    case LDY: cpu->y = tested(cpu, value); break;
    case LAX: cpu->a = cpu->x = tested(cpu, value); break;
    case ADC: add(cpu, value); break;
    case SBC: add(cpu, ~value); break;
    case AND: cpu->a = tested(cpu, cpu->a & value); break;
    case ORA: cpu->a = tested(cpu, cpu->a | value); break;
    case EOR: cpu->a = tested(cpu, cpu->a ^ value); break;
    case CMP: compare(cpu, cpu->a, value); break;
    case CPX: compare(cpu, cpu->x, value); break;
    case CPY: compare(cpu, cpu->y, value); break;
    case ALR: cpu->a = shift_right(cpu, cpu->a & value, false); break;
    case ANE: cpu->a = tested(cpu, cpu->x & value); break;
    case AXS: cpu->x = compare(cpu, cpu->a & cpu->x, value); break;
    case LAS: cpu->a = cpu->x = cpu->s = tested(cpu, cpu->s & value); break;
    case BIT:
        cpu->sign = value;
        cpu->overflow = value & 0x40;
        cpu->nonzero = cpu->a & value;
        break;
    case ANC:
        cpu->a = tested(cpu, cpu->a & value);
        cpu->carry = cpu->a & 0x80;
        break;
    case ARR:
        cpu->a = shift_right(cpu, cpu->a & value, cpu->carry);
        cpu->carry = cpu->a & 0x40;
        cpu->overflow = (cpu->a ^ cpu->a << 1) & 0x40;
        break;
    default: break;
    }
}

/* Each unofficial read-modify-write is an official one, followed by a read of its result. */
ALWAYS_INLINE uint8_t alu_modify(Registers *cpu, Operation operation, uint8_t value) {
    static const Operation reads[] = {ORA, EOR, AND, ADC, SBC, CMP};
    switch (operation < SLO ? operation : operation - SLO + ASL) {
    case ASL: value = shift_left(cpu, value, false); break;
    case LSR: value = shift_right(cpu, value, false); break;
    case ROL: value = shift_left(cpu, value, cpu->carry); break;
    case ROR: value = shift_right(cpu, value, cpu->carry); break;
    case INC: value = tested(cpu, value + 1U); break;
    default: value = tested(cpu, value - 1U); break;
    }
    if (operation >= SLO)
        alu_read(cpu, reads[operation - SLO], value);
    return value;
}

ALWAYS_INLINE uint8_t alu_written(const Registers *cpu, Operation operation) {
    switch (operation) {
    case STA: return cpu->a;
    case STX:
    case SHX: return cpu->x;
    case STY:
    case SHY: return cpu->y;
    default: return cpu->a & cpu->x;
    }
}

ALWAYS_INLINE void alu_inside(Registers *cpu, Operation operation) {
    switch (operation) {
    case TAX: cpu->x = tested(cpu, cpu->a); break;
    case TAY: cpu->y = tested(cpu, cpu->a); break;
    case TXA: cpu->a = tested(cpu, cpu->x); break;
    case TYA: cpu->a = tested(cpu, cpu->y); break;
    case TSX: cpu->x = tested(cpu, cpu->s); break;
    case TXS: cpu->s = cpu->x; break;
    case INX: cpu->x = tested(cpu, cpu->x + 1U); break;
    case INY: cpu->y = tested(cpu, cpu->y + 1U); break;
    case DEX: cpu->x = tested(cpu, cpu->x - 1U); break;
    case DEY: cpu->y = tested(cpu, cpu->y - 1U); break;
    case CLC: cpu->carry = false; break;
    case SEC: cpu->carry = true; break;
    case CLV: cpu->overflow = false; break;
    case CLD: cpu->decimal = false; break;
    case SED: cpu->decimal = true; break;
    case SEI: cpu->interrupts_off = true; break;
    default: cpu->interrupts_off = false; break;
    }
}

ALWAYS_INLINE bool alu_branches(const Registers *cpu, Operation operation) {
    switch (operation) {
    case BPL: return !(cpu->sign & 0x80);
    case BMI: return cpu->sign & 0x80;
    case BNE: return cpu->nonzero;
    case BEQ: return !cpu->nonzero;
    case BVC: return !cpu->overflow;
    case BVS: return cpu->overflow;
    case BCC: return !cpu->carry;
    default: return cpu->carry;
    }
}
