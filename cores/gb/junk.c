#include "cores/gb/facts.h"
#include "cores/gb/inspect.h"

#define BIT(reg) (1U << (reg))
#define PAIR(number) (3U << 2 * (number))

enum { HL = PAIR(2), A = BIT(REG_A) };

/* An operand that is computed with. For [hl], it is the address that counts. */
static unsigned operand(int number) {
    return number == AT_HL ? HL : BIT(number);
}

static unsigned address_of(int number) {
    return number == AT_HL ? HL : 0;
}

static unsigned pair_unless_sp(int number) {
    return number == 3 ? 0 : PAIR(number);
}

static unsigned used_by_first_quarter(int y, int z) {
    switch (z) {
    case 1: return y & 1 ? HL | pair_unless_sp(y / 2) : 0;
    case 2: return y < 4 ? PAIR(y / 2) : HL;
    case 3: return pair_unless_sp(y / 2);
    case 4:
    case 5: return operand(y);
    case 6: return address_of(y);
    case 7: return y < 6 ? A : 0;
    default: return 0;
    }
}

/* The registers that an instruction computes with or takes an address from. */
static unsigned registers_used(Gb *gb, uint8_t opcode) {
    int y = opcode >> 3 & 7, z = opcode & 7;
    switch (opcode) {
    case 0x76: /* halt */
    case 0x97: /* sub, sbc, xor and cp of A with itself do not depend on it */
    case 0x9F:
    case 0xAF:
    case 0xBF: return 0;
    case 0xCB: return operand(gb_next_byte(gb) & 7);
    case 0xE2:
    case 0xF2: return BIT(REG_C);
    case 0xE9:
    case 0xF9: return HL;
    default: break;
    }
    switch (opcode >> 6) {
    case 0: return used_by_first_quarter(y, z);
    case 1: return address_of(y) | address_of(z);
    case 2: return A | operand(z);
    default: return z == 6 ? A : 0;
    }
}

static bool stores_a(uint8_t opcode) {
    return (opcode & 0xCF) == 0x02 || opcode == 0xE0 || opcode == 0xE2 || opcode == 0xEA;
}

static bool loads_a(uint8_t opcode) {
    return (opcode & 0xCF) == 0x0A || opcode == 0xF0 || opcode == 0xF2 || opcode == 0xFA;
}

static bool is_register_load(uint8_t opcode) {
    return opcode >> 6 == 1 && opcode != 0x76;
}

/* Of a push or pop. The flags carry no mark. */
static int high_half(uint8_t opcode) {
    int high = opcode >> 3 & 6;
    return high == REG_F ? REG_A : high;
}

static int low_half(uint8_t opcode) {
    int high = opcode >> 3 & 6;
    return high == REG_F ? REG_F : high + 1;
}

void gb_junk_before_instruction(Gb *gb, uint8_t opcode) {
    GbJunk *junk = &gb->state.junk;
    unsigned used = registers_used(gb, opcode);
    for (int reg = 0; reg < REG_COUNT; reg++) {
        if (used & BIT(reg) && junk->registers[reg]) {
            gb_report_junk(gb, gb->state.now, JUNK_USED, junk->registers[reg]);
            junk->registers[reg] = 0;
        }
    }
    if (stores_a(opcode)) {
        junk->storing[0] = junk->registers[REG_A];
    } else if (is_register_load(opcode) && (opcode >> 3 & 7) == AT_HL) {
        junk->storing[0] = junk->registers[opcode & 7];
    } else if ((opcode & 0xCF) == 0xC5) {
        junk->storing[0] = junk->registers[high_half(opcode)];
        junk->storing[1] = junk->registers[low_half(opcode)];
    }
}

void gb_junk_loaded(Gb *gb, uint16_t address, Mark mark) {
    gb->state.junk.loaded[address & 1] = mark;
    gb_steady_until(gb, 0);
    gb_reschedule(gb);
}

Mark gb_junk_stored(Gb *gb) {
    Mark *storing = gb->state.junk.storing, mark = storing[0];
    storing[0] = storing[1];
    storing[1] = 0;
    return mark;
}

/* The registers that an instruction fills without having used or copied anything. */
static unsigned registers_replaced(uint8_t opcode) {
    if ((opcode & 0xC7) == 0x06)
        return BIT(opcode >> 3);
    if ((opcode & 0xCF) == 0x01)
        return pair_unless_sp(opcode >> 4);
    if (opcode == 0xF8)
        return HL;
    return opcode == 0x97 || opcode == 0x9F || opcode == 0xAF ? A : 0;
}

void gb_junk_after_instruction(Gb *gb) {
    GbJunk *junk = &gb->state.junk;
    const GbCpu *cpu = &gb->state.cpu;
    uint8_t opcode = cpu->opcode;
    Mark loaded = junk->loaded[0] ? junk->loaded[0] : junk->loaded[1];

    if (loads_a(opcode)) {
        junk->registers[REG_A] = loaded;
    } else if (is_register_load(opcode)) {
        int from = opcode & 7;
        junk->registers[opcode >> 3 & 7] = from == AT_HL ? loaded : junk->registers[from];
    } else if ((opcode & 0xCF) == 0xC1) {
        junk->registers[low_half(opcode)] = junk->loaded[cpu->sp & 1];
        junk->registers[high_half(opcode)] = junk->loaded[~cpu->sp & 1];
    } else if (loaded) {
        gb_report_junk(gb, gb->state.now, JUNK_USED, loaded);
    }

    unsigned replaced = registers_replaced(opcode) | BIT(REG_F);
    junk->loaded[0] = junk->loaded[1] = 0;
    junk->in_registers = false;
    for (int reg = 0; reg < REG_COUNT; reg++) {
        if (replaced & BIT(reg))
            junk->registers[reg] = 0;
        junk->in_registers |= junk->registers[reg] != 0;
    }
}
