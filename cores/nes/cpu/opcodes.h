/* The 256 opcodes of the 6502, each as an operation and an addressing mode. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
typedef enum {
    /* Reads */
    LDA, LDX, LDY, LAX, BIT, NOP, ADC, SBC, AND, ORA, EOR, CMP, CPX, CPY, ANC, ALR, ARR, ANE, AXS, LAS,
    /* Read-modify-writes */
    ASL, LSR, ROL, ROR, INC, DEC, SLO, SRE, RLA, RRA, ISC, DCP,
    /* Writes, and those whose value gets mixed with their address */
    STA, STX, STY, SAX,
    SHA, SHS, SHX, SHY,
    /* Registers alone */
    TAX, TAY, TXA, TYA, TSX, TXS, INX, INY, DEX, DEY, CLC, SEC, CLV, CLD, SED, SEI, CLI,
    /* Branches */
    BPL, BMI, BNE, BEQ, BVC, BVS, BCC, BCS,
    /* Each its own kind */
    JMP, JSR, RTS, RTI, BRK, PHA, PHP, PLA, PLP, JAM,
} Operation;

typedef enum {
    IMPLIED, IMMEDIATE, ZERO, ZERO_X, ZERO_Y, POINTER_X, POINTER_Y,
    ABSOLUTE, ABSOLUTE_X, ABSOLUTE_Y, POINTER, /* these have two bytes of operand */
} Mode;

#define EACH_OPCODE(X)                                                          \
    X(0x00, BRK, IMPLIED)    X(0x01, ORA, POINTER_X)  X(0x02, JAM, IMPLIED)     \
    X(0x03, SLO, POINTER_X)  X(0x04, NOP, ZERO)       X(0x05, ORA, ZERO)        \
    X(0x06, ASL, ZERO)       X(0x07, SLO, ZERO)       X(0x08, PHP, IMPLIED)     \
    X(0x09, ORA, IMMEDIATE)  X(0x0A, ASL, IMPLIED)    X(0x0B, ANC, IMMEDIATE)   \
    X(0x0C, NOP, ABSOLUTE)   X(0x0D, ORA, ABSOLUTE)   X(0x0E, ASL, ABSOLUTE)    \
    X(0x0F, SLO, ABSOLUTE)   X(0x10, BPL, IMMEDIATE)  X(0x11, ORA, POINTER_Y)   \
    X(0x12, JAM, IMPLIED)    X(0x13, SLO, POINTER_Y)  X(0x14, NOP, ZERO_X)      \
    X(0x15, ORA, ZERO_X)     X(0x16, ASL, ZERO_X)     X(0x17, SLO, ZERO_X)      \
    X(0x18, CLC, IMPLIED)    X(0x19, ORA, ABSOLUTE_Y) X(0x1A, NOP, IMPLIED)     \
    X(0x1B, SLO, ABSOLUTE_Y) X(0x1C, NOP, ABSOLUTE_X) X(0x1D, ORA, ABSOLUTE_X)  \
    X(0x1E, ASL, ABSOLUTE_X) X(0x1F, SLO, ABSOLUTE_X) X(0x20, JSR, ABSOLUTE)    \
    X(0x21, AND, POINTER_X)  X(0x22, JAM, IMPLIED)    X(0x23, RLA, POINTER_X)   \
    X(0x24, BIT, ZERO)       X(0x25, AND, ZERO)       X(0x26, ROL, ZERO)        \
    X(0x27, RLA, ZERO)       X(0x28, PLP, IMPLIED)    X(0x29, AND, IMMEDIATE)   \
    X(0x2A, ROL, IMPLIED)    X(0x2B, ANC, IMMEDIATE)  X(0x2C, BIT, ABSOLUTE)    \
    X(0x2D, AND, ABSOLUTE)   X(0x2E, ROL, ABSOLUTE)   X(0x2F, RLA, ABSOLUTE)    \
    X(0x30, BMI, IMMEDIATE)  X(0x31, AND, POINTER_Y)  X(0x32, JAM, IMPLIED)     \
    X(0x33, RLA, POINTER_Y)  X(0x34, NOP, ZERO_X)     X(0x35, AND, ZERO_X)      \
    X(0x36, ROL, ZERO_X)     X(0x37, RLA, ZERO_X)     X(0x38, SEC, IMPLIED)     \
    X(0x39, AND, ABSOLUTE_Y) X(0x3A, NOP, IMPLIED)    X(0x3B, RLA, ABSOLUTE_Y)  \
    X(0x3C, NOP, ABSOLUTE_X) X(0x3D, AND, ABSOLUTE_X) X(0x3E, ROL, ABSOLUTE_X)  \
    X(0x3F, RLA, ABSOLUTE_X) X(0x40, RTI, IMPLIED)    X(0x41, EOR, POINTER_X)   \
    X(0x42, JAM, IMPLIED)    X(0x43, SRE, POINTER_X)  X(0x44, NOP, ZERO)        \
    X(0x45, EOR, ZERO)       X(0x46, LSR, ZERO)       X(0x47, SRE, ZERO)        \
    X(0x48, PHA, IMPLIED)    X(0x49, EOR, IMMEDIATE)  X(0x4A, LSR, IMPLIED)     \
    X(0x4B, ALR, IMMEDIATE)  X(0x4C, JMP, ABSOLUTE)   X(0x4D, EOR, ABSOLUTE)    \
    X(0x4E, LSR, ABSOLUTE)   X(0x4F, SRE, ABSOLUTE)   X(0x50, BVC, IMMEDIATE)   \
    X(0x51, EOR, POINTER_Y)  X(0x52, JAM, IMPLIED)    X(0x53, SRE, POINTER_Y)   \
    X(0x54, NOP, ZERO_X)     X(0x55, EOR, ZERO_X)     X(0x56, LSR, ZERO_X)      \
    X(0x57, SRE, ZERO_X)     X(0x58, CLI, IMPLIED)    X(0x59, EOR, ABSOLUTE_Y)  \
    X(0x5A, NOP, IMPLIED)    X(0x5B, SRE, ABSOLUTE_Y) X(0x5C, NOP, ABSOLUTE_X)  \
    X(0x5D, EOR, ABSOLUTE_X) X(0x5E, LSR, ABSOLUTE_X) X(0x5F, SRE, ABSOLUTE_X)  \
    X(0x60, RTS, IMPLIED)    X(0x61, ADC, POINTER_X)  X(0x62, JAM, IMPLIED)     \
    X(0x63, RRA, POINTER_X)  X(0x64, NOP, ZERO)       X(0x65, ADC, ZERO)        \
    X(0x66, ROR, ZERO)       X(0x67, RRA, ZERO)       X(0x68, PLA, IMPLIED)     \
    X(0x69, ADC, IMMEDIATE)  X(0x6A, ROR, IMPLIED)    X(0x6B, ARR, IMMEDIATE)   \
    X(0x6C, JMP, POINTER)    X(0x6D, ADC, ABSOLUTE)   X(0x6E, ROR, ABSOLUTE)    \
    X(0x6F, RRA, ABSOLUTE)   X(0x70, BVS, IMMEDIATE)  X(0x71, ADC, POINTER_Y)   \
    X(0x72, JAM, IMPLIED)    X(0x73, RRA, POINTER_Y)  X(0x74, NOP, ZERO_X)      \
    X(0x75, ADC, ZERO_X)     X(0x76, ROR, ZERO_X)     X(0x77, RRA, ZERO_X)      \
    X(0x78, SEI, IMPLIED)    X(0x79, ADC, ABSOLUTE_Y) X(0x7A, NOP, IMPLIED)     \
    X(0x7B, RRA, ABSOLUTE_Y) X(0x7C, NOP, ABSOLUTE_X) X(0x7D, ADC, ABSOLUTE_X)  \
    X(0x7E, ROR, ABSOLUTE_X) X(0x7F, RRA, ABSOLUTE_X) X(0x80, NOP, IMMEDIATE)   \
    X(0x81, STA, POINTER_X)  X(0x82, NOP, IMMEDIATE)  X(0x83, SAX, POINTER_X)   \
    X(0x84, STY, ZERO)       X(0x85, STA, ZERO)       X(0x86, STX, ZERO)        \
    X(0x87, SAX, ZERO)       X(0x88, DEY, IMPLIED)    X(0x89, NOP, IMMEDIATE)   \
    X(0x8A, TXA, IMPLIED)    X(0x8B, ANE, IMMEDIATE)  X(0x8C, STY, ABSOLUTE)    \
    X(0x8D, STA, ABSOLUTE)   X(0x8E, STX, ABSOLUTE)   X(0x8F, SAX, ABSOLUTE)    \
    X(0x90, BCC, IMMEDIATE)  X(0x91, STA, POINTER_Y)  X(0x92, JAM, IMPLIED)     \
    X(0x93, SHA, POINTER_Y)  X(0x94, STY, ZERO_X)     X(0x95, STA, ZERO_X)      \
    X(0x96, STX, ZERO_Y)     X(0x97, SAX, ZERO_Y)     X(0x98, TYA, IMPLIED)     \
    X(0x99, STA, ABSOLUTE_Y) X(0x9A, TXS, IMPLIED)    X(0x9B, SHS, ABSOLUTE_Y)  \
    X(0x9C, SHY, ABSOLUTE_X) X(0x9D, STA, ABSOLUTE_X) X(0x9E, SHX, ABSOLUTE_Y)  \
    X(0x9F, SHA, ABSOLUTE_Y) X(0xA0, LDY, IMMEDIATE)  X(0xA1, LDA, POINTER_X)   \
    X(0xA2, LDX, IMMEDIATE)  X(0xA3, LAX, POINTER_X)  X(0xA4, LDY, ZERO)        \
    X(0xA5, LDA, ZERO)       X(0xA6, LDX, ZERO)       X(0xA7, LAX, ZERO)        \
    X(0xA8, TAY, IMPLIED)    X(0xA9, LDA, IMMEDIATE)  X(0xAA, TAX, IMPLIED)     \
    X(0xAB, LAX, IMMEDIATE)  X(0xAC, LDY, ABSOLUTE)   X(0xAD, LDA, ABSOLUTE)    \
    X(0xAE, LDX, ABSOLUTE)   X(0xAF, LAX, ABSOLUTE)   X(0xB0, BCS, IMMEDIATE)   \
    X(0xB1, LDA, POINTER_Y)  X(0xB2, JAM, IMPLIED)    X(0xB3, LAX, POINTER_Y)   \
    X(0xB4, LDY, ZERO_X)     X(0xB5, LDA, ZERO_X)     X(0xB6, LDX, ZERO_Y)      \
    X(0xB7, LAX, ZERO_Y)     X(0xB8, CLV, IMPLIED)    X(0xB9, LDA, ABSOLUTE_Y)  \
    X(0xBA, TSX, IMPLIED)    X(0xBB, LAS, ABSOLUTE_Y) X(0xBC, LDY, ABSOLUTE_X)  \
    X(0xBD, LDA, ABSOLUTE_X) X(0xBE, LDX, ABSOLUTE_Y) X(0xBF, LAX, ABSOLUTE_Y)  \
    X(0xC0, CPY, IMMEDIATE)  X(0xC1, CMP, POINTER_X)  X(0xC2, NOP, IMMEDIATE)   \
    X(0xC3, DCP, POINTER_X)  X(0xC4, CPY, ZERO)       X(0xC5, CMP, ZERO)        \
    X(0xC6, DEC, ZERO)       X(0xC7, DCP, ZERO)       X(0xC8, INY, IMPLIED)     \
    X(0xC9, CMP, IMMEDIATE)  X(0xCA, DEX, IMPLIED)    X(0xCB, AXS, IMMEDIATE)   \
    X(0xCC, CPY, ABSOLUTE)   X(0xCD, CMP, ABSOLUTE)   X(0xCE, DEC, ABSOLUTE)    \
    X(0xCF, DCP, ABSOLUTE)   X(0xD0, BNE, IMMEDIATE)  X(0xD1, CMP, POINTER_Y)   \
    X(0xD2, JAM, IMPLIED)    X(0xD3, DCP, POINTER_Y)  X(0xD4, NOP, ZERO_X)      \
    X(0xD5, CMP, ZERO_X)     X(0xD6, DEC, ZERO_X)     X(0xD7, DCP, ZERO_X)      \
    X(0xD8, CLD, IMPLIED)    X(0xD9, CMP, ABSOLUTE_Y) X(0xDA, NOP, IMPLIED)     \
    X(0xDB, DCP, ABSOLUTE_Y) X(0xDC, NOP, ABSOLUTE_X) X(0xDD, CMP, ABSOLUTE_X)  \
    X(0xDE, DEC, ABSOLUTE_X) X(0xDF, DCP, ABSOLUTE_X) X(0xE0, CPX, IMMEDIATE)   \
    X(0xE1, SBC, POINTER_X)  X(0xE2, NOP, IMMEDIATE)  X(0xE3, ISC, POINTER_X)   \
    X(0xE4, CPX, ZERO)       X(0xE5, SBC, ZERO)       X(0xE6, INC, ZERO)        \
    X(0xE7, ISC, ZERO)       X(0xE8, INX, IMPLIED)    X(0xE9, SBC, IMMEDIATE)   \
    X(0xEA, NOP, IMPLIED)    X(0xEB, SBC, IMMEDIATE)  X(0xEC, CPX, ABSOLUTE)    \
    X(0xED, SBC, ABSOLUTE)   X(0xEE, INC, ABSOLUTE)   X(0xEF, ISC, ABSOLUTE)    \
    X(0xF0, BEQ, IMMEDIATE)  X(0xF1, SBC, POINTER_Y)  X(0xF2, JAM, IMPLIED)     \
    X(0xF3, ISC, POINTER_Y)  X(0xF4, NOP, ZERO_X)     X(0xF5, SBC, ZERO_X)      \
    X(0xF6, INC, ZERO_X)     X(0xF7, ISC, ZERO_X)     X(0xF8, SED, IMPLIED)     \
    X(0xF9, SBC, ABSOLUTE_Y) X(0xFA, NOP, IMPLIED)    X(0xFB, ISC, ABSOLUTE_Y)  \
    X(0xFC, NOP, ABSOLUTE_X) X(0xFD, SBC, ABSOLUTE_X) X(0xFE, INC, ABSOLUTE_X)  \
    X(0xFF, ISC, ABSOLUTE_X)
/* clang-format on */

typedef struct {
    uint8_t operation, mode;
} Instruction;

static inline Instruction decode(uint8_t opcode) {
#define DECODE(code, operation, mode) [code] = {operation, mode},
    static const Instruction instructions[] = {EACH_OPCODE(DECODE)};
    return instructions[opcode];
}

static inline unsigned length_of(Mode mode) {
    return mode == IMPLIED ? 1 : mode < ABSOLUTE ? 2 : 3;
}

/* Their results depend on the chip, its temperature or DMA. */
static inline bool is_unstable(Operation operation, Mode mode) {
    return operation == ANE || (operation == LAX && mode == IMMEDIATE) ||
           (operation >= SHA && operation <= SHY);
}

typedef enum { READS, MODIFIES, WRITES, WRITES_UNSTABLY, STAYS_INSIDE, BRANCHES, CONTROLS } Kind;

static inline Kind kind_of(Operation operation) {
    return operation < ASL   ? READS
           : operation < STA ? MODIFIES
           : operation < SHA ? WRITES
           : operation < TAX ? WRITES_UNSTABLY
           : operation < BPL ? STAYS_INSIDE
           : operation < JMP ? BRANCHES
                             : CONTROLS;
}
