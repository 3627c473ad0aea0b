#include "cores/gb/facts.h"

Moment gb_moment(const Gb *gb, uint64_t time) {
    const GbState *state = &gb->state;
    int64_t dots = (int64_t)(time - state->speed_switched_at);
    Moment moment = {
        .cycle = state->cycles_before_switch + (uint64_t)(dots >> (gb_double_speed(gb) ? 1 : 2)),
        .frame = state->frame,
    };
    if (state->ppu.lcdc & LCDC_ON) {
        /* The PPU may be behind, but it keeps to its timetable. */
        uint32_t dot = (uint32_t)(time - state->ppu.line_start) + state->ppu.line * LINE_DOTS;
        moment.line = dot / LINE_DOTS % FRAME_LINES;
        moment.dot = dot % LINE_DOTS;
    }
    return moment;
}

void gb_deliver(Gb *gb, uint64_t time, Fact *fact) {
    fact->when = gb_moment(gb, time);
    fact->pc = gb_locate(gb, gb->state.cpu.instruction_start);
    fact->stack = &gb->state.calls;
    gb->core.probe.report(gb->core.probe.listener, fact);
}

void gb_report_wait(Gb *gb, WaitKind kind) {
    if (!gb->state.wait_is_news)
        return;
    gb->state.wait_is_news = false;
    gb_ppu_catch_up(gb, gb->state.now);
    GB_REPORT(gb, FACT_WAIT, .wait = kind);
}

void gb_report_idle(Gb *gb, WaitKind kind, uint64_t since) {
    GB_REPORT(gb, FACT_IDLE,
              .idle = {kind, (uint32_t)(gb->state.now - since) >> (gb_double_speed(gb) ? 1 : 2)});
}

void gb_report_hang(Gb *gb, HangKind kind) {
    if (!gb->state.hang_reported)
        GB_REPORT(gb, FACT_HANG, .hang = kind);
    gb->state.hang_reported = true;
}

void gb_report_step(Gb *gb, FactKind fact, StepKind kind) {
    const GbCpu *cpu = &gb->state.cpu;
    GB_REPORT(gb, fact,
              .step = {gb_locate(gb, cpu->instruction_start), gb_locate(gb, cpu->pc), kind});
}

void gb_report_deeper_stack(Gb *gb, bool is_return_address) {
    GbCpu *cpu = &gb->state.cpu;
    cpu->stack_lowest = cpu->sp;
    GB_REPORT(gb, FACT_STACK_DEEPER,
              .push = {gb_locate(gb, cpu->sp), cpu->stack_start, is_return_address, false});
}

void gb_report_missing_ram(Gb *gb, uint16_t address, uint8_t value, bool is_write) {
    gb_steady_until(gb, 0);
    bool is_absent = !gb->cartridge.ram_size && !gb->cartridge.has_clock;
    GB_REPORT(gb, FACT_CART_RAM_MISSING,
              .stray = {gb_locate(gb, address), value, is_write, is_absent});
}

void gb_report_crash(Gb *gb, CrashKind kind, uint8_t opcode) {
    GbState *state = &gb->state;
    if (state->frame >= state->lost_until_frame)
        GB_REPORT(gb, FACT_CRASH, .crash = {kind, opcode});
    state->lost_until_frame = state->frame + 2;
    gb_steady_until(gb, 0);
}

static JunkFact junk_from(int cell) {
    if (cell < CELL_VRAM) {
        int bank = cell / WORK_RAM_BANK;
        uint16_t address = (bank ? 0xD000 : 0xC000) + cell % WORK_RAM_BANK;
        return (JunkFact){.memory = MEMORY_WORK_RAM, .origin = {(int16_t)bank, address}};
    }
    /* The boot ROM clears VRAM, so no junk begins there. */
    if (cell < CELL_HIGH_RAM)
        return (JunkFact){.memory = MEMORY_OAM, .origin = {0, 0xFE00 + cell - CELL_OAM}};
    if (cell < CELL_PALETTES)
        return (JunkFact){.memory = MEMORY_HIGH_RAM, .origin = {0, 0xFF80 + cell - CELL_HIGH_RAM}};
    uint16_t address = cell < CELL_OBP ? cell - CELL_PALETTES : OBP0 + cell - CELL_OBP;
    return (JunkFact){.memory = MEMORY_PALETTES, .origin = {0, address}};
}

void gb_report_junk(Gb *gb, uint64_t time, JunkEffect effect, Mark mark) {
    JunkFact junk = junk_from(mark - 1);
    junk.effect = effect;
    GB_REPORT_AT(gb, time, FACT_JUNK, .junk = junk);
}

void gb_end_frame(Gb *gb, uint64_t time) {
    GbState *state = &gb->state;
    GB_REPORT_AT(gb, time, FACT_FRAME_END, .frame = state->frame_so_far);
    state->frame_so_far = (FrameFact){0};
    state->hang_reported = false;
    state->junk.shown = 0;
    state->junk.positions_checked = false;
    gb_oam_dma_frame_ended(gb);
    state->frame++;
    state->frame_start = time;
    state->frame_restarts = 0;
    state->frame_begun = false;
    gb_reschedule(gb);
}
