/* Marks on a timeline where the CPU waited, and knows whether the main loop is waiting now.
 *
 * A core knows a loop for a wait only after two passes, and never reports the pass that an
 * interrupt or the frame's end cuts into. Those gaps are closed here, so that a game which spins
 * gets the load that it would have with HALT. */
#pragma once

#include "harness/trace/timeline.h"

/* The main loop's latest wait. */
typedef struct {
    bool is_loop;
    bool is_paused; /* by an interrupt or by DMA */
    uint8_t interrupt_depth;
    uint16_t pc;
    uint64_t seen_at;    /* 0 until there has been one */
    uint64_t resumed_at; /* the later of that and the last return to its depth */
    uint64_t work_since; /* at its own depth or below, up to `resumed_at` */
} Wait;

/* Starts as zeros, and has no pointers. */
typedef struct {
    Wait last;
    uint8_t interrupt_depth;
    uint64_t frame_start, raster_wait_start, raster_wait_end;
    bool expects_own_stall; /* the running code has started a DMA that will stop it */
} Waits;

void waits_take_idle(Waits *waits, Timeline *timeline, const Fact *fact);
/* The CPU has been in a wait that the user named, from `since` until now. */
void waits_take_named(Waits *waits, Timeline *timeline, uint64_t since, uint64_t now);
/* For a FACT_INTERRUPT, which began on this cycle; and for a FACT_INTERRUPT_RETURN. */
void waits_enter_interrupt(Waits *waits, Timeline *timeline, const Fact *fact, uint64_t cycle);
void waits_leave_interrupt(Waits *waits, Timeline *timeline, const Fact *fact);

/* Returns whether the main loop is waiting as the frame ends. */
bool waits_end_frame(Waits *waits, Timeline *timeline, Family family, uint64_t end);
