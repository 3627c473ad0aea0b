/* bus-conflict and mapper-state: an NES board ends up with another bank than the program meant. */
#include "harness/rules/families.h"

/* A routine that notices an interrupt starts again at once. */
enum { CYCLES_TO_RETRY = 400 };

enum { START_BANK, SEQUENCE_CUT };

static void explain_conflict(const Cause *cause, Finding *finding) {
    const ConflictFact *conflict = cause->evidence;
    g_autofree char *place = describe_place(cause->subject->symbols, conflict->address);
    finding->message =
        g_strdup_printf("$%02X was written to %s, where the ROM holds $%02X and drives the bus too",
                        conflict->value, place, conflict->rom);
    finding->help = g_strdup_printf(
        "%s has bus conflicts. Write each bank number over a byte of ROM that holds it: "
        "`sta table,y`. For a board without them, say so with NES 2.0 submapper 1.",
        cause->subject->cartridge->board);
}

void check_bus_conflict(Rules *rules, const Fact *fact) {
    charge_here(rules, fact,
                (Offence){RULE_BUS_CONFLICT, SEVERITY_ERROR, .blame = BLAME_ROUTINE,
                          .explain = explain_conflict, EVIDENCE(fact->conflict)});
}

static void explain_start_bank(const Cause *cause, Finding *finding) {
    const ByteFact *byte = cause->evidence;
    g_autofree char *place = describe_place(cause->subject->symbols, byte->address);
    finding->message = g_strdup_printf("%s was used before any bank was chosen there, but the "
                                       "power can as well come on with bank %d, which differs",
                                       place, byte->value);
    finding->help =
        g_strdup_printf("%s promises no bank at that address. Choose one first, from code "
                        "that is in a fixed bank or repeated in every bank.",
                        cause->subject->cartridge->board);
}

void check_start_bank(Rules *rules, const Fact *fact) {
    charge_here(rules, fact,
                (Offence){RULE_MAPPER_STATE, SEVERITY_ERROR, START_BANK,
                          .explain = explain_start_bank, EVIDENCE(fact->byte)});
}

static void explain_cut(const Cause *cause, Finding *finding) {
    const ByteFact *write = cause->evidence;
    finding->message = g_strdup_printf("an interrupt's own writes to the mapper came in between, "
                                       "so $%02X sent to $%04X did not reach its register",
                                       write->value, write->address.offset);
    finding->help = g_strdup(
        "On an MMC3, keep a copy of $8000 for the handler to put back. On an MMC1, "
        "have the handler set a flag, on which the routine resets the mapper and starts again.");
}

void check_bank_sequence(Rules *rules, const Fact *fact) {
    NesRuleState *state = &rules->state.nes;
    if (fact->kind == FACT_SEQUENCE_CUT) {
        state->cut_at = fact->when.cycle;
        state->cut =
            charge_here(rules, fact,
                        (Offence){RULE_MAPPER_STATE, SEVERITY_ERROR, SEQUENCE_CUT, BLAME_ROUTINE,
                                  .explain = explain_cut, EVIDENCE(fact->byte)});
    } else if (fact->when.cycle - state->cut_at < CYCLES_TO_RETRY) {
        ledger_withdraw(rules->ledger, &state->cut);
    }
}
