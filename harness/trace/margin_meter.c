#include "harness/trace/margin_meter.h"

#include <glib.h>

/* Accesses that wait on STAT, or that keep the screen off, do not depend on VBlank's length. */
static void take_access(MarginMeter *meter, const Fact *fact, Period period) {
    if (period == PERIOD_SCREEN_OFF) {
        meter->last_access = 0;
        meter->has_spare = false;
    } else if (period == PERIOD_VBLANK && !meter->behind_stat_wait) {
        meter->last_access = fact->when.cycle;
    }
}

static void end_vblank(MarginMeter *meter, const Fact *fact) {
    meter->has_spare = meter->last_access != 0;
    meter->spare =
        (uint32_t)(MAX(fact->when.cycle, meter->last_access + 1) - meter->last_access - 1);
}

static void end_frame(MarginMeter *meter, const Fact *fact) {
    Margins *margins = &meter->margins;
    if (meter->has_spare && fact->frame.screen_on &&
        (!margins->used_vblank || meter->spare < margins->least_vblank_spare)) {
        margins->used_vblank = true;
        margins->least_vblank_spare = meter->spare;
        margins->tightest_frame = fact->when.frame;
    }
    margins->most_sprites_on_a_line =
        MAX(margins->most_sprites_on_a_line, fact->frame.most_sprites_on_a_line);
    margins->most_sprites = MAX(margins->most_sprites, fact->frame.sprites_shown);
    *meter = (MarginMeter){.margins = *margins};
}

void margin_meter_take(MarginMeter *meter, const Fact *fact) {
    switch (fact->kind) {
    case FACT_VIDEO_ACCESS: take_access(meter, fact, fact->access.period); break;
    case FACT_DMA_START:
    case FACT_DMA_END:
        if (fact->dma.kind != DMA_HBLANK)
            take_access(meter, fact, fact->dma.period);
        break;
    case FACT_WAIT: meter->behind_stat_wait = fact->wait == WAIT_STATUS; break;
    case FACT_VBLANK_END: end_vblank(meter, fact); break;
    case FACT_FRAME_END: end_frame(meter, fact); break;
    default: break;
    }
}
