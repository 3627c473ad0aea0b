#include "cores/gb/loops.h"

#include "cores/gb/facts.h"

static bool is_hopeless(const Gb *gb) {
    const GbState *state = &gb->state;
    return state->loop.steady_until == NEVER && !(state->loop.polls & POLLS_PAD) &&
           !state->vram_dma.is_active && !(state->cpu.master_enable && gb_interrupt_can_come(gb));
}

static void skip_passes(Gb *gb) {
    GbState *state = &gb->state;
    uint64_t until = earlier(gb->deadline, state->loop.steady_until);
    if (until > state->now && !gb->setup.no_shortcuts) {
        uint32_t pass = (uint32_t)(state->now - state->loop.time);
        state->now += (uint64_t)((uint32_t)(until - state->now) / pass) * pass;
    }
}

void gb_loop_passed(Gb *gb, bool repeats, bool is_conditional) {
    const GbLoop *loop = &gb->state.loop;
    WaitKind kind = loop->polls & POLLS_STAT ? WAIT_STATUS : WAIT_LOOP;
    if (!repeats && !(loop->polls & (POLLS_LY | POLLS_STAT)))
        return;
    gb_report_wait(gb, kind);
    if (repeats && is_conditional && is_hopeless(gb))
        gb_report_hang(gb, HANG_LOOP);
    if (repeats)
        skip_passes(gb);
    gb_report_idle(gb, kind, loop->time);
}
