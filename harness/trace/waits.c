#include "harness/trace/waits.h"

#include <stdlib.h>

enum {
    /* A gap of this many cycles, within this many bytes, is still the same wait. */
    LONGEST_GAP = 48,
    LONGEST_LOOP = 16,
    /* A wait's pass may be long, and a game may leave its wait a few lines ahead of VBlank. */
    MOST_WORK_AHEAD_OF_VBLANK = 512,
    /* No wait for a mode of the picture lasts this long, so such a one is for VBlank. */
    LONGEST_STAT_WAIT = 256,
    /* A few frames. After that, a handler that waits has become the main loop. */
    LONGEST_ABSENCE = 150000,
};

static uint64_t work_since_wait(const Waits *waits, uint64_t now) {
    const Wait *last = &waits->last;
    bool is_running = waits->interrupt_depth <= last->interrupt_depth && now > last->resumed_at;
    return last->work_since + (is_running ? now - last->resumed_at : 0);
}

static bool is_still_spinning(const Waits *waits, uint64_t now, uint16_t pc) {
    const Wait *last = &waits->last;
    return last->is_loop && last->interrupt_depth == waits->interrupt_depth &&
           work_since_wait(waits, now) <= LONGEST_GAP && abs(last->pc - pc) <= LONGEST_LOOP;
}

/* The running code is put off from this cycle on. */
static void pause_wait(Waits *waits, Timeline *timeline, uint64_t cycle, uint16_t pc) {
    Wait *last = &waits->last;
    if (waits->interrupt_depth > last->interrupt_depth)
        return;
    last->is_paused = is_still_spinning(waits, cycle, pc);
    if (last->is_paused)
        timeline_mark(timeline, last->resumed_at, cycle, ACTIVITY_IDLE);
    else
        last->work_since = work_since_wait(waits, cycle);
    last->resumed_at = cycle;
}

static void note_wait(Waits *waits, Timeline *timeline, uint64_t since, uint64_t now, uint16_t pc,
                      bool is_loop) {
    Wait *last = &waits->last;
    /* After VBlank's own interrupt the game may well have left the loop, and come back to it. */
    if (last->is_paused && last->seen_at > waits->frame_start + LONGEST_GAP &&
        is_still_spinning(waits, since, pc))
        since = MIN(since, last->resumed_at);
    timeline_mark(timeline, since, now, ACTIVITY_IDLE);
    /* A handler's wait for a line says nothing of the main loop. */
    if (waits->interrupt_depth <= last->interrupt_depth || !last->seen_at ||
        now > last->seen_at + LONGEST_ABSENCE)
        *last = (Wait){is_loop, false, waits->interrupt_depth, pc, now, now, 0};
}

void waits_take_named(Waits *waits, Timeline *timeline, uint64_t since, uint64_t now) {
    note_wait(waits, timeline, since, now, 0, false);
}

static void set_interrupt_depth(Waits *waits, Timeline *timeline, uint64_t cycle, uint8_t depth) {
    if (waits->interrupt_depth > waits->last.interrupt_depth)
        waits->last.resumed_at = cycle;
    waits->interrupt_depth = depth;
    timeline_switch(timeline, cycle, timeline_last(timeline)->node, depth);
}

void waits_enter_interrupt(Waits *waits, Timeline *timeline, const Fact *fact, uint64_t cycle) {
    pause_wait(waits, timeline, cycle, fact->step.from.offset);
    set_interrupt_depth(waits, timeline, cycle, fact->stack->interrupt_depth);
}

void waits_leave_interrupt(Waits *waits, Timeline *timeline, const Fact *fact) {
    set_interrupt_depth(waits, timeline, fact->when.cycle, fact->stack->interrupt_depth);
}

static void take_stall(Waits *waits, Timeline *timeline, const Fact *fact, uint64_t since) {
    bool is_own = waits->expects_own_stall;
    waits->expects_own_stall = false;
    if (!is_own) {
        pause_wait(waits, timeline, since, fact->pc.offset);
        waits->last.resumed_at = fact->when.cycle;
    }
    timeline_mark(timeline, since, fact->when.cycle,
                  is_own ? ACTIVITY_DMA : ACTIVITY_BACKGROUND_DMA);
}

static void take_raster_wait(Waits *waits, Timeline *timeline, uint64_t since, uint64_t now) {
    if (since != waits->raster_wait_end)
        waits->raster_wait_start = since;
    waits->raster_wait_end = now;
    timeline_mark(timeline, since, now, ACTIVITY_RASTER_WAIT);
}

void waits_take_idle(Waits *waits, Timeline *timeline, const Fact *fact) {
    uint64_t now = fact->when.cycle;
    uint64_t since = now - MIN(now, fact->idle.cycles);
    /* A handler may leave by reloading the stack pointer, which no fact reports. */
    if (fact->stack->interrupt_depth < waits->interrupt_depth)
        set_interrupt_depth(waits, timeline, since, fact->stack->interrupt_depth);
    if (fact->idle.kind == WAIT_DMA)
        take_stall(waits, timeline, fact, since);
    else if (fact->idle.kind == WAIT_STATUS)
        take_raster_wait(waits, timeline, since, now);
    else
        note_wait(waits, timeline, since, now, fact->pc.offset, fact->idle.kind == WAIT_LOOP);
}

bool waits_end_frame(Waits *waits, Timeline *timeline, Family family, uint64_t end) {
    const Wait *last = &waits->last;
    uint64_t since = MAX(waits->raster_wait_start, waits->frame_start);
    if (family == FAMILY_GAME_BOY && since + LONGEST_STAT_WAIT < end &&
        waits->raster_wait_end + LONGEST_GAP >= end) {
        timeline->marked_until = since;
        note_wait(waits, timeline, since, end, 0, false);
    } else if (!last->work_since && last->resumed_at < end &&
               is_still_spinning(waits, end, last->pc)) {
        note_wait(waits, timeline, last->resumed_at, end, last->pc, true);
    }
    waits->frame_start = end;
    return work_since_wait(waits, end) <= MOST_WORK_AHEAD_OF_VBLANK;
}
