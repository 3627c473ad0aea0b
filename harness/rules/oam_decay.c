/* oam-decay: sprites are drawn from OAM that has faded, since only rendering refreshes it. */
#include "harness/rules/families.h"

enum { MASK_SPRITES = 0x10, MASK_RENDERING = 0x18 };

/* The NESdev wiki gives OAM at least an NTSC VBlank, "but not much longer". So a fault is a whole
 * one more than the console's own pause between pictures, which a PAL PPU refreshes through. */
static uint64_t longest_neglect(const Console *console) {
    int pause = console->frame_cycles * (console->lines - console->height - 1) / console->lines;
    return (uint64_t)pause + (uint64_t)console_for(MODEL_NTSC)->vblank_cycles;
}

static void explain_decay(const Cause *cause, Finding *finding) {
    finding->message =
        g_strdup_printf("sprites were drawn from OAM that had gone %s without a refresh",
                        text_count(*(const uint32_t *)cause->evidence, "cycle").text);
    finding->help = g_strdup("OAM fades within milliseconds while rendering is off. Run OAM DMA in "
                             "the VBlank in which sprites are turned on.");
}

static bool is_rendering(const OamCharge *oam) {
    return oam->mask & MASK_RENDERING && !oam->in_vblank;
}

/* Follows a moment at which rendering may have stopped or started. */
static void follow(Rules *rules, const Fact *fact, uint8_t mask, bool in_vblank) {
    OamCharge *oam = &rules->state.nes.oam;
    const Console *console = rules->subject.console;
    if (is_rendering(oam))
        oam->refreshed_at = fact->when.cycle;
    oam->mask = mask;
    oam->in_vblank = in_vblank;
    if (!is_rendering(oam) || fact->when.line == console->height)
        return;
    uint64_t neglect = fact->when.cycle - oam->refreshed_at;
    if (oam->written && !oam->neglect && neglect > longest_neglect(console))
        oam->neglect = (uint32_t)MIN(neglect, UINT32_MAX);
    oam->sprites_drawn |= !!(mask & MASK_SPRITES);
}

static void end_frame(Rules *rules, const Fact *fact) {
    OamCharge *oam = &rules->state.nes.oam;
    if (oam->neglect && oam->sprites_drawn && layer_has_contrast(rules, true))
        ledger_charge(rules->ledger,
                      &(Offence){RULE_OAM_DECAY, SEVERITY_WARNING, .site = &oam->enabler,
                                 .count = 1, .explain = explain_decay, EVIDENCE(oam->neglect)});
    oam->sprites_drawn = false;
    follow(rules, fact, oam->mask, true);
}

void check_oam_decay(Rules *rules, const Fact *fact) {
    OamCharge *oam = &rules->state.nes.oam;
    switch (fact->kind) {
    case FACT_FRAME_END: end_frame(rules, fact); break;
    case FACT_VBLANK_END: follow(rules, fact, oam->mask, false); break;
    case FACT_REGISTER_WRITE:
        if (fact->byte.value & ~oam->mask & MASK_SPRITES)
            site_capture(&oam->enabler, fact);
        follow(rules, fact, fact->byte.value, oam->in_vblank);
        break;
    default:
        if (fact->kind == FACT_DMA_END && fact->dma.lost == fact->dma.length)
            return;
        oam->written = true;
        oam->neglect = 0;
        oam->refreshed_at = fact->when.cycle;
    }
}
