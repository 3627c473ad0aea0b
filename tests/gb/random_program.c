#include "tests/gb/random_program.h"

#include <glib.h>

enum { DATA = 0x4000, OBJECTS = 0x7000, DMA_ROUTINE = 0xFF80, BODY_END = 0x3000 };

typedef struct {
    Program *program;
    GRand *random;
    bool is_color, is_polite;
} Writer;

static unsigned below(const Writer *writer, unsigned limit) {
    return g_rand_int(writer->random) % limit;
}

static uint8_t any_byte(const Writer *writer) {
    return (uint8_t)below(writer, 256);
}

#define ONE_OF(writer, ...)                                                                        \
    ((const uint16_t[]){                                                                           \
        __VA_ARGS__}[below(writer, sizeof((const uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t))])

static void emit_log(Program *program, uint16_t address) {
    EMIT(program, LOAD_A, WORD(address), LD_HLI_A, 0xCB, 0xA4 /* res 4,h */);
}

static void wait_for_hblank(const Writer *writer) {
    if (!writer->is_polite)
        return;
    EMIT(writer->program, DI, LDH_FROM, LOW(STAT), AND_N, 3, CP_N, MODE_DRAWING, JR_NZ, 0xF8);
    EMIT(writer->program, LDH_FROM, LOW(STAT), AND_N, 3, JR_NZ, 0xFA);
}

static void poke_timer(const Writer *writer) {
    emit_write(writer->program, ONE_OF(writer, DIV, TIMA, TIMA, TMA, TAC), any_byte(writer) & 0xBF);
    emit_log(writer->program, ONE_OF(writer, TIMA, DIV));
}

static uint8_t few_bits(const Writer *writer) {
    uint8_t mask = any_byte(writer);
    return mask & any_byte(writer);
}

/* VBlank's interrupt stays enabled, so that no HALT lasts for ever. */
static void poke_interrupts(const Writer *writer) {
    Program *program = writer->program;
    switch (below(writer, 16)) {
    case 0: EMIT(program, HALT, NOP); break;
    case 1: EMIT(program, DI); break;
    case 2:
    case 3: EMIT(program, EI); break;
    case 4: emit_write(program, IF, any_byte(writer) & 6); break;
    case 5:
    case 6: emit_write(program, IE, (any_byte(writer) & 6) | INTERRUPT_VBLANK); break;
    case 7:
    case 8: emit_write(program, LYC, (uint8_t)below(writer, FRAME_LINES)); break;
    case 9:
    case 10: emit_write(program, STAT, few_bits(writer)); break;
    default: emit_log(program, IF); break;
    }
}

static void poke_video_memory(const Writer *writer) {
    uint16_t address = ONE_OF(
        writer, (uint16_t)(0x8000 + below(writer, VRAM_BANK)), BGP, OBP1,
        writer->is_color ? (uint16_t)(0xFE00 + below(writer, OAM_SIZE)) : OBP0, BCPD, OCPD, VBK);
    emit_write(writer->program, address, any_byte(writer));
    wait_for_hblank(writer);
    emit_log(writer->program, address);
}

static void poke_scroll(const Writer *writer) {
    wait_for_hblank(writer);
    emit_write(writer->program, ONE_OF(writer, SCX, SCY), any_byte(writer));
}

/* With a DMG's background off, SameBoy counts the window's lines only if the CPU is looking. */
static void switch_on(const Writer *writer) {
    uint8_t always = writer->is_polite && !writer->is_color ? LCDC_ON | LCDC_BACKGROUND : LCDC_ON;
    emit_write(writer->program, LCDC, any_byte(writer) | always);
}

static void poke_lcdc(const Writer *writer) {
    wait_for_hblank(writer);
    switch_on(writer);
}

static void move_window(const Writer *writer) {
    uint16_t wx = (uint16_t)(1 + below(writer, 165));
    if (!writer->is_polite)
        wx = ONE_OF(writer, 0, 7, 166, 167, (uint16_t)below(writer, 8), wx);
    emit_write(writer->program, WX, (uint8_t)wx);
    emit_write(writer->program, WY, (uint8_t)below(writer, 100));
}

static void poke_window(const Writer *writer) {
    wait_for_hblank(writer);
    move_window(writer);
}

static void poke_oam_dma(const Writer *writer) {
    if (below(writer, writer->is_polite ? 32 : 8) != 0)
        return;
    EMIT(writer->program, DI);
    if (writer->is_polite)
        emit_wait_for_line(writer->program, 145);
    EMIT(writer->program, LD_A, (uint8_t)((OBJECTS >> 8) + below(writer, 8)), CALL,
         WORD(DMA_ROUTINE));
}

static void poke_vram_dma(const Writer *writer) {
    emit_write(writer->program, HDMA1, (uint8_t)((DATA >> 8) + below(writer, 32)));
    emit_write(writer->program, HDMA3, (uint8_t)below(writer, 30));
    if (below(writer, 4) == 0) {
        wait_for_hblank(writer);
        emit_write(writer->program, HDMA5,
                   writer->is_polite ? ONE_OF(writer, 0x00, 0x81, 0x87) : any_byte(writer) & 0x87);
    }
    emit_log(writer->program, HDMA5);
}

static void poke_lcd_power(const Writer *writer) {
    if (below(writer, 64) != 0)
        return;
    EMIT(writer->program, DI);
    emit_write(writer->program, LCDC, 0);
    emit_delay(writer->program, below(writer, 2000));
    switch_on(writer);
}

static void poke_speed(const Writer *writer) {
    if (writer->is_color && below(writer, 128) == 0)
        emit_double_speed(writer->program);
}

static void poke_junk(const Writer *writer) {
    uint16_t to = ONE_OF(writer, (uint16_t)(0x8000 + below(writer, VRAM_BANK)),
                         (uint16_t)(0xFE00 + below(writer, OAM_SIZE)), BCPD, OCPD, LOG);
    EMIT(writer->program, LOAD_A, WORD(0xD100), STORE_A, WORD(to));
}

static void pass_time(const Writer *writer) {
    Program *program = writer->program;
    unsigned kind = below(writer, 256);
    if (kind == 0) /* for VBlank */
        EMIT(program, DI, LDH_FROM, LOW(LY), CP_N, SCREEN_HEIGHT, 0x38 /* jr c */, 0xFA);
    else if (kind < 16) /* for HBlank or VBlank */
        EMIT(program, LDH_FROM, LOW(STAT), AND_N, 2, JR_NZ, 0xFA);
    else
        emit_delay(program, below(writer, kind < 24 ? 2000 : 40));
    emit_log(program, ONE_OF(writer, STAT, STAT, LY));
}

static void write_data(const Writer *writer) {
    uint8_t *rom = writer->program->rom;
    for (int address = DATA; address < 0x8000; address++)
        rom[address] = any_byte(writer);
    for (int address = OBJECTS; address < 0x8000; address += OBJECT_SIZE) {
        rom[address + OBJECT_Y] = (uint8_t)below(writer, address & 0x100 ? 50 : 170);
        rom[address + OBJECT_X] = (uint8_t)below(writer, address & 0x200 ? 30 : 175);
    }
}

static void write_low_code(Program *program) {
    program->at = 0;
    EMIT(program, LDH_TO, LOW(DMA), LD_A, 41, DEC_A, JR_NZ, 0xFD, RET);
    for (program->at = 0x40; program->at <= 0x50;)
        EMIT(program, PUSH_AF, LD_A, LOW(program->at), LD_HLI_A, JP, WORD(0x70), NOP);
    program->at = 0x70;
    emit_log(program, STAT);
    emit_log(program, TIMA);
    EMIT(program, POP_AF, RETI);
    program->at = HEADER_END;
}

static void write_set_up(const Writer *writer) {
    Program *program = writer->program;
    emit_wait_for_line(program, 145);
    emit_write(program, LCDC, 0);
    emit_copy(program, DMA_ROUTINE, 0, 8);
    emit_copy(program, 0xFE00, OBJECTS, OAM_SIZE);
    emit_copy(program, LOG, DATA, LOG_SIZE);
    for (int bank = writer->is_color; bank >= 0; bank--) {
        emit_write(program, VBK, (uint8_t)bank);
        emit_copy(program, 0x8000, (uint16_t)(DATA + bank * 0x1000), VRAM_BANK);
    }
    emit_write(program, BCPS, 0x80);
    emit_write(program, OCPS, 0x80);
    for (int index = 0; index < PALETTES_SIZE; index++)
        emit_write(program, index % 2 ? BCPD : OCPD, any_byte(writer));
    static const uint16_t registers[] = {BGP, OBP0, OBP1, SCX, SCY, HDMA2, HDMA4};
    for (size_t index = 0; index < G_N_ELEMENTS(registers); index++)
        emit_write(program, registers[index], any_byte(writer));
    move_window(writer);
    emit_write(program, IE, INTERRUPT_VBLANK);
    emit_write(program, DIV, 0);
    switch_on(writer);
    EMIT(program, LD_HL, WORD(LOG));
}

Program *random_program(Model model, uint32_t seed, Pokes pokes) {
    static void (*const poke[])(const Writer *) = {
        poke_timer,   poke_interrupts, poke_video_memory, poke_scroll, poke_lcdc, poke_window,
        poke_oam_dma, poke_vram_dma,   poke_lcd_power,    poke_speed,  poke_junk,
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {program_new(model), random, model != MODEL_DMG, pokes & POKE_POLITELY};
    write_data(&writer);
    write_low_code(writer.program);
    write_set_up(&writer);
    uint16_t body = writer.program->at;
    while (writer.program->at < BODY_END) {
        unsigned kind = below(&writer, G_N_ELEMENTS(poke));
        if (pokes & 1U << kind) {
            poke[kind](&writer);
            pass_time(&writer);
        }
    }
    EMIT(writer.program, JP, WORD(body));
    return writer.program;
}
