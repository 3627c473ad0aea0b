/* cart-ram: cartridge RAM is used while it is disabled or absent. */
#include "harness/rules/families.h"

/* Start-up code often clears every address that could be RAM. */
enum { SHORTEST_SWEEP = 1024, FRAMES_OF_BOOT = 60 };

static void explain_cart_ram(const Cause *cause, Finding *finding) {
    const StrayFact *stray = cause->evidence;
    g_autofree char *place = describe_place(cause->subject->symbols, stray->address);
    finding->message = g_strdup_printf("%s was %s, but cartridge RAM is %s", place,
                                       stray->is_write ? "written" : "read",
                                       stray->is_absent ? "absent" : "disabled");
    if (stray->is_absent)
        finding->help = g_strdup("Declare RAM in the header, on a board that has it; or look for "
                                 "a stray pointer.");
    else if (is_nes(cause->subject))
        finding->help =
            g_strdup("Enable it through the mapper first, and lift any write protection.");
    else
        finding->help = g_strdup("Write $0A to $0000 first.");
}

static bool is_sweeping(Rules *rules, const StrayFact *stray) {
    Sweep *sweep = &rules->state.sweep;
    bool is_clearing = stray->is_write && stray->value == sweep->value;
    if (!is_clearing || (sweep->length < SHORTEST_SWEEP && rules->state.frames > FRAMES_OF_BOOT))
        *sweep = (Sweep){.value = stray->value};
    sweep->length += stray->is_write;
    if (sweep->length < SHORTEST_SWEEP)
        return false;
    for (; sweep->charged > 0; sweep->charged--)
        ledger_withdraw(rules->ledger, &(Receipt){sweep->receipt});
    return rules->state.frames <= FRAMES_OF_BOOT;
}

/* 6502 code skips an instruction by making it the operand of a BIT or a long NOP. */
static bool is_thrown_away(const Subject *subject, const Fact *fact) {
    int opcode = peek_byte(subject, fact->pc.bank, fact->pc.offset);
    return is_nes(subject) && (opcode == 0x2C || opcode == 0x0C);
}

/* It also burns cycles with loads from anywhere, so on a board with no RAM those prove little. */
static Severity severity_of(const Rules *rules, const StrayFact *stray) {
    bool may_be_a_delay =
        is_nes(&rules->subject) && stray->is_absent && !rules->state.wrote_missing_ram;
    return may_be_a_delay ? SEVERITY_WARNING : SEVERITY_ERROR;
}

void check_cart_ram(Rules *rules, const Fact *fact) {
    /* Executing it is a crash. */
    if (fact->stray.address.offset == fact->pc.offset || is_thrown_away(&rules->subject, fact) ||
        is_sweeping(rules, &fact->stray))
        return;
    rules->state.wrote_missing_ram |= fact->stray.is_write;
    Site site;
    site_capture(&site, fact);
    Receipt receipt = ledger_charge(
        rules->ledger, &(Offence){RULE_CART_RAM, severity_of(rules, &fact->stray), .site = &site,
                                  .count = 1, .explain = explain_cart_ram, EVIDENCE(fact->stray)});
    Sweep *sweep = &rules->state.sweep;
    sweep->charged = receipt == sweep->receipt ? sweep->charged + 1 : 1;
    sweep->receipt = receipt;
}
