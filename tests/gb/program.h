/* Writes machine code into a ROM, for tests that count its cycles. */
#pragma once

#include "cores/gb/gb.h"

typedef struct {
    uint8_t rom[8 * ROM_BANK];
    size_t size;
    uint16_t at; /* where the next byte goes */
} Program;

/* 32 KiB with no mapper, and the next byte at $150. The CPU gets there in 4 cycles. */
Program *program_new(Model model);
/* Makes it 128 KiB, with each bank's number in its last byte, and 32 KiB of RAM. */
void program_use_mapper(Program *program, uint8_t type);

void program_emit(Program *program, const uint8_t *bytes, size_t count);
#define EMIT(program, ...)                                                                         \
    program_emit(program, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

#define WORD(value) (uint8_t)((value)&0xFF), (uint8_t)((value) >> 8)
#define LOW(value) (uint8_t)((value)&0xFF)

enum {
    NOP = 0x00,
    LD_BC = 0x01,
    STOP = 0x10,
    LD_DE = 0x11,
    JR = 0x18,
    JR_NZ = 0x20,
    LD_HL = 0x21,
    LD_HLI_A = 0x22,
    INC_HL = 0x23,
    JR_Z = 0x28,
    LD_SP = 0x31,
    INC_A = 0x3C,
    DEC_A = 0x3D,
    LD_A = 0x3E,
    LD_B_B = 0x40,
    LD_B_A = 0x47,
    HALT = 0x76,
    LD_A_B = 0x78,
    XOR_A = 0xAF,
    POP_BC = 0xC1,
    JP = 0xC3,
    PUSH_BC = 0xC5,
    RET = 0xC9,
    CALL = 0xCD,
    POP_DE = 0xD1,
    RETI = 0xD9,
    LDH_TO = 0xE0,
    POP_HL = 0xE1,
    AND_N = 0xE6,
    JP_HL = 0xE9,
    STORE_A = 0xEA,
    LDH_FROM = 0xF0,
    POP_AF = 0xF1,
    DI = 0xF3,
    PUSH_AF = 0xF5,
    LOAD_A = 0xFA,
    EI = 0xFB,
    CP_N = 0xFE,
};

/* Six cycles, of which the last writes. */
void emit_write(Program *program, uint16_t address, uint8_t value);
/* Exactly this many cycles. May change BC, A and the flags. */
void emit_delay(Program *program, unsigned cycles);
void emit_wait_for_line(Program *program, uint8_t line);
/* Changes A, BC, DE and HL. */
void emit_copy(Program *program, uint16_t to, uint16_t from, uint16_t count);
void emit_double_speed(Program *program);
