#include "cores/nes/cpu/flow.h"

void nes_wait_in_loop(Nes *nes, uint64_t turn) {
    NesState *state = &nes->state;
    if (!state->cpu.wait_reported) {
        state->cpu.wait_reported = true;
        nes_report(nes, &(Fact){.kind = FACT_WAIT, .wait = WAIT_LOOP});
    }
    uint64_t until = earlier(nes_quiet_until(nes), nes->loop_holds_until);
    if (until > state->cycle) {
        state->cycle += (until - state->cycle) / turn * turn;
        state->cpu.loop.closed_at = state->cycle;
    }
    nes->loop_holds_until = NEVER;
}

void nes_report_interrupt_return(Nes *nes) {
    nes->state.cpu.wait_reported = false;
    nes_report(nes, &(Fact){.kind = FACT_INTERRUPT_RETURN});
}
