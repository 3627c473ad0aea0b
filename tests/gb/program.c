#include "tests/gb/program.h"

#include <glib.h>

Program *program_new(Model model) {
    Program *program = g_new0(Program, 1);
    program->size = (size_t)2 * ROM_BANK;
    program->rom[HEADER_CGB_FLAG] = model == MODEL_DMG ? 0x00 : 0xC0;
    program->at = 0x100;
    EMIT(program, JP, WORD(HEADER_END));
    program->at = HEADER_END;
    return program;
}

void program_use_mapper(Program *program, uint8_t type) {
    program->size = sizeof program->rom;
    program->rom[HEADER_TYPE] = type;
    program->rom[HEADER_ROM_SIZE] = 2;
    program->rom[HEADER_RAM_SIZE] = 3;
    for (size_t bank = 0; bank < program->size / ROM_BANK; bank++)
        program->rom[(bank + 1) * ROM_BANK - 1] = (uint8_t)bank;
}

void program_emit(Program *program, const uint8_t *bytes, size_t count) {
    memcpy(program->rom + program->at, bytes, count);
    program->at += count;
}

void emit_write(Program *program, uint16_t address, uint8_t value) {
    EMIT(program, LD_A, value, STORE_A, WORD(address));
}

void emit_delay(Program *program, unsigned cycles) {
    if (cycles >= 16) {
        unsigned passes = (cycles - 2) / 7;
        EMIT(program, LD_BC, WORD(passes), 0x0B /* dec bc */, LD_A_B, 0xB1 /* or c */, JR_NZ, 0xFB);
        cycles -= 2 + 7 * passes;
    }
    while (cycles--)
        EMIT(program, NOP);
}

void emit_wait_for_line(Program *program, uint8_t line) {
    EMIT(program, LDH_FROM, LOW(LY), CP_N, line, JR_NZ, 0xFA);
}

void emit_copy(Program *program, uint16_t to, uint16_t from, uint16_t count) {
    EMIT(program, LD_HL, WORD(to), LD_DE, WORD(from), LD_BC, WORD(count));
    EMIT(program, 0x1A /* ld a,[de] */, LD_HLI_A, 0x13 /* inc de */, 0x0B /* dec bc */, LD_A_B,
         0xB1 /* or c */, JR_NZ, 0xF8);
}

void emit_double_speed(Program *program) {
    emit_write(program, JOYP, 0x30);
    emit_write(program, KEY1, 1);
    EMIT(program, STOP, NOP);
}
