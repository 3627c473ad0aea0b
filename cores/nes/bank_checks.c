#include "cores/nes/cpu/opcodes.h"
#include "cores/nes/nes.h"

#include <string.h>

static void find_mapping_for(Nes *nes, uint8_t latch, Mapping *mapping) {
    uint8_t original = nes->state.board.latch;
    nes->state.board.latch = latch;
    nes_find_mapping(nes, mapping);
    nes->state.board.latch = original;
}

uint8_t nes_check_conflict(Nes *nes, uint16_t address, uint8_t value) {
    uint8_t rom = nes->mapping.cpu[address / CPU_PAGE_SIZE][address % CPU_PAGE_SIZE];
    if (rom == value || !nes_wants(nes, FACT_BUS_CONFLICT))
        return rom;
    Mapping meant, other;
    find_mapping_for(nes, value, &meant);
    find_mapping_for(nes, rom, &other);
    if (memcmp(meant.cpu, other.cpu, sizeof meant.cpu) != 0 ||
        memcmp(meant.video, other.video, sizeof meant.video) != 0)
        nes_report(nes, &(Fact){.kind = FACT_BUS_CONFLICT,
                                .conflict = {nes_address(nes, address), value, rom}});
    return rom;
}

void nes_choose_pages(Nes *nes, unsigned pages) {
    if (!(nes->state.unchosen_pages & pages))
        return;
    nes->state.unchosen_pages &= ~pages;
    nes_trap_unchosen_rom(nes);
}

/* The byte that would be at an address in ROM, had the power come on with this bank. */
static uint8_t byte_with_bank(const Nes *nes, unsigned bank, uint16_t address) {
    if (nes->state.unchosen_pages >> address / CPU_PAGE_SIZE & 1)
        return nes->prg[bank * nes->bank_size + address % nes->bank_size];
    return address < ROM_ADDRESS
               ? 0
               : nes->mapping.cpu[address / CPU_PAGE_SIZE][address % CPU_PAGE_SIZE];
}

static uint16_t word_with_bank(const Nes *nes, unsigned bank, uint16_t address) {
    return byte_with_bank(nes, bank, address) | byte_with_bank(nes, bank, address + 1) << 8;
}

/* Whether a bank has reset code of its own that soon writes to the board, or moves into RAM. */
static bool has_reset_stub(const Nes *nes, unsigned bank) {
    enum { LONGEST_STUB = 200 };
    if (!(nes->state.unchosen_pages >> RESET_VECTOR / CPU_PAGE_SIZE))
        return false;
    uint16_t at = word_with_bank(nes, bank, RESET_VECTOR);
    for (int count = 0; count < LONGEST_STUB && at >= ROM_ADDRESS && at < NMI_VECTOR; count++) {
        Instruction instruction = decode(byte_with_bank(nes, bank, at));
        Operation operation = instruction.operation;
        uint16_t operand = word_with_bank(nes, bank, at + 1);
        bool is_board =
            nes->board->is_latch ? nes->board->is_latch(operand) : operand >= ROM_ADDRESS;
        bool writes = kind_of(operation) == WRITES || operation == INC || operation == DEC;
        bool jumps = (operation == JMP || operation == JSR) && instruction.mode == ABSOLUTE;
        if ((writes && instruction.mode >= ABSOLUTE && is_board) ||
            (jumps && operand < WORK_RAM_SIZE))
            return true;
        if (operation == BRK || operation == JAM || operation == RTS || operation == RTI ||
            operation == ISC)
            return false;
        at = jumps ? operand : at + length_of(instruction.mode);
    }
    return false;
}

void nes_check_start_bank(Nes *nes, uint16_t address) {
    if (!(nes->state.unchosen_pages >> address / CPU_PAGE_SIZE & 1) ||
        !(nes->traps[address] & TRAP_NO_PLAIN_READ))
        return;
    uint8_t value = nes->mapping.cpu[address / CPU_PAGE_SIZE][address % CPU_PAGE_SIZE];
    for (unsigned bank = 0; bank < nes->header.prg_size / nes->bank_size; bank++)
        if (byte_with_bank(nes, bank, address) != value && !has_reset_stub(nes, bank)) {
            nes_report_byte(nes, FACT_START_BANK, address, (uint8_t)bank);
            nes_choose_pages(nes, UINT8_MAX);
            return;
        }
    nes->traps[address] &= ~TRAP_NO_PLAIN_READ;
}

static unsigned current_level(const Nes *nes) {
    return earlier(nes->state.cpu.calls.interrupt_depth, SEQUENCE_LEVELS - 1);
}

static void finish_sequence(Nes *nes, uint16_t address, uint8_t value, bool went_astray) {
    bool *last_went_astray = &nes->state.sequences.levels[current_level(nes)].went_astray;
    if (went_astray || *last_went_astray)
        nes_report_byte(nes, went_astray ? FACT_SEQUENCE_CUT : FACT_SEQUENCE_REDONE, address,
                        value);
    *last_went_astray = went_astray;
}

void nes_follow_mmc1_reset(Nes *nes) {
    nes->state.sequences.levels[current_level(nes)].count = 0;
}

void nes_follow_mmc1_bit(Nes *nes, uint16_t address, bool bit, uint8_t result) {
    BankSequences *sequences = &nes->state.sequences;
    unsigned level = current_level(nes);
    uint8_t bits = sequences->levels[level].bits >> 1 | bit << 4;
    sequences->levels[level].bits = bits;
    sequences->levels[level].count = (sequences->levels[level].count + 1) % 5;
    if (sequences->levels[level].count == 0)
        finish_sequence(nes, address, bits, bits != result);
}

void nes_follow_mmc3_select(Nes *nes, uint8_t index) {
    BankSequences *sequences = &nes->state.sequences;
    sequences->selecting_level = current_level(nes);
    sequences->levels[sequences->selecting_level].bits = index;
    sequences->levels[sequences->selecting_level].count = 1;
}

void nes_follow_mmc3_bank(Nes *nes, uint16_t address, uint8_t value, uint8_t index) {
    const BankSequences *sequences = &nes->state.sequences;
    unsigned level = current_level(nes);
    finish_sequence(nes, address, value,
                    sequences->selecting_level > level && sequences->levels[level].count &&
                        sequences->levels[level].bits != index);
}
