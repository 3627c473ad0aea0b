/* The PPU's way through a frame. */
#include "cores/nes/ppu/parts.h"

enum { LAST_DOT = DOTS_PER_LINE - 1 };

void nes_ppu_reset(Nes *nes) {
    NesPpu *ppu = &nes->state.ppu;
    *ppu = (NesPpu){
        .line_start = nes_dots_at(nes, nes->state.cycle) - PPU_HEAD_START,
        .warming_up = true,
        .address = ppu->address,
        .oam_address = ppu->oam_address,
        .due = {NEVER, NEVER, NEVER},
    };
    nes->video = (PpuCache){0};
    nes_ppu_schedule(nes);
}

/* Every other NTSC frame leaves out the last dot of the line before the picture. */
static bool shortens_line(const Nes *nes) {
    return nes->state.ppu.odd_frame && nes->state.ppu.rendering && nes->setup.model == MODEL_NTSC;
}

unsigned nes_ppu_place(const Nes *nes, uint64_t dots) {
    const NesPpu *ppu = &nes->state.ppu;
    int frame = (int)(nes->prerender_line + 1) * DOTS_PER_LINE;
    int place = ppu->line * DOTS_PER_LINE + (int)(dots - ppu->line_start);
    if (place >= frame - 1 && shortens_line(nes))
        place++;
    return (unsigned)(place < 0 ? place + frame : place < frame ? place : place - frame);
}

static void start_vblank(Nes *nes) {
    NesPpu *ppu = &nes->state.ppu;
    ppu->in_vblank = true;
    if (!ppu->vblank_suppressed)
        ppu->status |= STATUS_VBLANK;
    ppu->vblank_suppressed = false;
    nes_ppu_decay_latch(nes);
    nes_cpu_check_waiting(nes);
    nes_dma_end_frame(nes);
    nes_observe_frame_end(nes);
    nes->state.frame++;
    nes->state.frame_ended = true;
    nes_report(nes, &(Fact){.kind = FACT_VBLANK_START});
}

static void end_vblank(Nes *nes) {
    NesPpu *ppu = &nes->state.ppu;
    ppu->status = 0;
    ppu->in_vblank = ppu->warming_up = false;
    nes_report(nes, &(Fact){.kind = FACT_VBLANK_END});
}

static void next_line(Nes *nes) {
    NesPpu *ppu = &nes->state.ppu;
    if (ppu->line++ == nes->prerender_line) {
        ppu->line = 0;
        ppu->odd_frame = !ppu->odd_frame;
        ppu->units_start_early = ppu->dot == LAST_DOT;
    }
    ppu->line_start += ppu->dot;
    ppu->dot = 0;
}

/* Runs some of the next so many dots, but not past the end of the line. */
static void advance(Nes *nes, uint64_t most) {
    NesPpu *ppu = &nes->state.ppu;
    unsigned from = ppu->dot, to = earlier(from + most, DOTS_PER_LINE);
    bool is_prerender = ppu->line == nes->prerender_line;
    bool changes_vblank = (is_prerender || ppu->line == nes->vblank_line) && from <= 1 && to > 1;
    bool ends_line = !changes_vblank && to == DOTS_PER_LINE;
    if (changes_vblank)
        to = 2;
    else if (ends_line && is_prerender && shortens_line(nes))
        to = LAST_DOT;
    if (ppu->line < SCREEN_HEIGHT || is_prerender)
        nes_run_dots(nes, from, to);
    ppu->dot = to;

    if (ends_line)
        next_line(nes);
    else if (changes_vblank && is_prerender)
        end_vblank(nes);
    else if (changes_vblank)
        start_vblank(nes);
}

static void run_undisturbed(Nes *nes, uint64_t until) {
    NesPpu *ppu = &nes->state.ppu;
    while (ppu_clock(ppu) < until) {
        if (ppu->dot == 0 && !nes->setup.no_shortcuts)
            nes_skip_lines(nes, (until - ppu->line_start - 1) / DOTS_PER_LINE);
        advance(nes, nes->setup.no_shortcuts ? 1 : until - ppu_clock(ppu));
    }
}

void nes_ppu_run(Nes *nes, uint64_t dots) {
    NesPpu *ppu = &nes->state.ppu;
    if (nes->video.running)
        return;
    nes->video.running = true;
    for (;;) {
        Delay first = 0;
        for (Delay delay = 1; delay < DELAY_COUNT; delay++)
            first = ppu->due[delay] < ppu->due[first] ? delay : first;
        run_undisturbed(nes, earlier(dots, ppu->due[first]));
        if (ppu->due[first] > dots)
            break;
        ppu->due[first] = NEVER;
        nes_ppu_apply(nes, first);
    }
    nes->video.running = false;
}

void nes_ppu_catch_up(Nes *nes) {
    nes_ppu_run(nes, nes_dots_at(nes, nes->state.cycle + 1));
}

void nes_ppu_prepare_for_change(Nes *nes) {
    nes_ppu_run(nes, nes_dots_at(nes, nes->state.cycle + 1) - 1);
    nes->video.status_holds_until = 0;
    nes->video.clean_row = 0;
}

void nes_ppu_settle(Nes *nes) {
    nes_ppu_run(nes,
                nes_dots_at(nes, earlier(nes->state.cycle, nes->state.event_at[EVENT_VIDEO] - 1)));
}

void nes_ppu_handle_event(Nes *nes) {
    nes_ppu_run(nes, nes_dots_at(nes, nes->state.cycle));
    nes_ppu_sample_nmi(nes);
    nes_ppu_schedule(nes);
}

Period nes_ppu_period(Nes *nes) {
    nes_ppu_run(nes, nes_dots_at(nes, nes->state.cycle));
    if (nes->state.ppu.in_vblank)
        return PERIOD_VBLANK;
    return nes->state.ppu.rendering ? PERIOD_PICTURE : PERIOD_SCREEN_OFF;
}
