/* dpcm-conflict: a sample fetch makes the CPU repeat a read, and the program trusts the result. */
#include "harness/rules/families.h"

enum { FIRST_PAD = 0x4016, PPU_DATA = 0x2007 };

/* Passes over a pad that begin this close together are there to check each other. */
enum { CYCLES_BETWEEN_PASSES = 1000 };

static void explain_conflict(const Cause *cause, Finding *finding) {
    uint16_t port = *(const uint16_t *)cause->evidence;
    if (port == PPU_DATA) {
        finding->message =
            g_strdup("a sample fetch landed on a read of $2007, which skipped some bytes");
        finding->help = g_strdup("Stop DPCM samples before reading video memory.");
        return;
    }
    finding->message = g_strdup_printf(
        "a sample fetch landed on a read of $%04X and deleted a button, so Right reads as pressed",
        port);
    finding->help = g_strdup("While samples play, read the pad until two passes agree, or time the "
                             "reads from the end of OAM DMA.");
}

static Receipt charge(Rules *rules, const Fact *fact) {
    uint16_t port = fact->byte.address.offset;
    return charge_here(rules, fact,
                       (Offence){RULE_DPCM_CONFLICT, SEVERITY_WARNING, port == PPU_DATA,
                                 BLAME_ROUTINE, .explain = explain_conflict, EVIDENCE(port)});
}

void check_dpcm_conflict(Rules *rules, const Fact *fact) {
    if (fact->byte.address.offset == PPU_DATA) {
        charge(rules, fact);
        return;
    }
    PadPass *pass = &rules->state.nes.pad_passes[fact->byte.address.offset - FIRST_PAD];
    if (fact->kind == FACT_READ_REPEATED) {
        if (!pass->is_repeat && !pass->conflict)
            pass->conflict = charge(rules, fact);
        return;
    }
    bool is_repeat = fact->when.cycle - pass->began_at < CYCLES_BETWEEN_PASSES;
    if (is_repeat)
        ledger_withdraw(rules->ledger, &pass->conflict);
    *pass = (PadPass){.began_at = fact->when.cycle, .is_repeat = is_repeat};
}
