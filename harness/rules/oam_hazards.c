/* oam-dma-conflict and oam-bug: the Game Boy's two ways of spoiling work around OAM. */
#include "harness/rules/families.h"

static void explain_conflict(const Cause *cause, Finding *finding) {
    const StrayFact *stray = cause->evidence;
    g_autofree char *place = describe_place(cause->subject->symbols, stray->address);
    finding->message = g_strdup_printf("the CPU %s %s while OAM DMA held that bus",
                                       stray->is_write ? "wrote" : "read", place);
    finding->help = g_strdup("For the 160 cycles of OAM DMA, wait in HRAM with interrupts off, and "
                             "leave the stack alone.");
}

/* After its first wrong byte the CPU may be anywhere, so that access answers for the transfer. */
void check_bus_taken(Rules *rules, const Fact *fact) {
    RuleState *state = &rules->state;
    if (!state->bus_taker.has_code || state->bus_taker.when.cycle < state->oam_sender.when.cycle) {
        site_capture(&state->bus_taker, fact);
        state->first_taken = fact->stray;
    }
    ledger_charge(rules->ledger,
                  &(Offence){RULE_OAM_DMA_CONFLICT, SEVERITY_ERROR, .blame = BLAME_ROUTINE,
                             .site = &state->bus_taker, .count = 1, .explain = explain_conflict,
                             EVIDENCE(state->first_taken)});
}

static void explain_oam_bug(const Cause *cause, Finding *finding) {
    const OamBugFact *bug = cause->evidence;
    finding->message = g_strdup_printf(
        "$%04X was on the address bus while the PPU scanned OAM, which damages objects%s",
        bug->address.offset, finding->severity == SEVERITY_ERROR ? ", and one was drawn" : "");
    finding->help = g_strdup("In mode 2 on a DMG, do not read, write, increment or decrement a "
                             "16-bit register that holds $FE00-$FEFF.");
}

void check_oam_bug(Rules *rules, const Fact *fact) {
    RuleState *state = &rules->state;
    if (fact->kind == FACT_OAM_BUG) {
        site_capture(&state->oam_damager, fact);
        state->last_damage = fact->oam_bug;
    }
    ledger_charge(rules->ledger,
                  &(Offence){RULE_OAM_BUG,
                             fact->kind == FACT_OAM_BUG ? SEVERITY_WARNING : SEVERITY_ERROR,
                             .site = &state->oam_damager, .count = 1, .explain = explain_oam_bug,
                             EVIDENCE(state->last_damage)});
}
