/* crash: the CPU locks up or is lost for good. */
#include "harness/rules/families.h"

enum { STEPS_SHOWN = 8 };

typedef struct {
    CrashFact crash;
    Address pc;
    Step steps[TRAIL_LENGTH]; /* latest first */
    unsigned step_count;
} Evidence;

static char *describe_step(const Symbols *symbols, const Step *step) {
    static const char *const verbs[] = {[STEP_JUMP] = "jumped to",
                                        [STEP_CALL] = "called",
                                        [STEP_RETURN] = "returned to",
                                        [STEP_INTERRUPT] = "was interrupted by"};
    g_autofree char *from = describe_place(symbols, step->from);
    if (step->kind == STEP_BANK_SWITCH)
        return g_strdup_printf("  %s switched $%04X to bank %d", from, step->to.offset,
                               step->to.bank);
    g_autofree char *to = describe_place(symbols, step->to);
    return g_strdup_printf("  %s %s %s", from, verbs[step->kind], to);
}

static char *describe_crash(const Subject *subject, const Evidence *evidence) {
    AddressText pc = address_text(evidence->pc);
    switch (evidence->crash.kind) {
    case CRASH_LOCKING_OPCODE:
        return g_strdup_printf("opcode $%02X at %s locks up the CPU", evidence->crash.opcode,
                               pc.text);
    case CRASH_RESTART_LOOP:
        return g_strdup_printf("the CPU is caught in %s loop",
                               is_nes(subject) ? "a BRK" : "an `rst $38`");
    case CRASH_EXECUTED_IO:
        return g_strdup_printf("the CPU is executing the I/O register at $%04X",
                               evidence->pc.offset);
    default: return g_strdup_printf("the CPU is executing open bus at $%04X", evidence->pc.offset);
    }
}

static void explain_crash(const Cause *cause, Finding *finding) {
    const Evidence *evidence = cause->evidence;
    finding->message = describe_crash(cause->subject, evidence);
    if (evidence->step_count > 0)
        g_ptr_array_add(finding->notes, g_strdup("the last jumps, oldest first:"));
    for (unsigned i = MIN(evidence->step_count, STEPS_SHOWN); i-- > 0;)
        g_ptr_array_add(finding->notes,
                        describe_step(cause->subject->symbols, &evidence->steps[i]));
    finding->help = g_strdup("Look for a push without its pop, a missing return, a bad jump table "
                             "or a call into the wrong bank.");
}

static bool is_turn_of_loop(const Step *step, Address loop) {
    return step->kind != STEP_BANK_SWITCH && address_key(step->from) == address_key(loop) &&
           address_key(step->to) == address_key(loop);
}

static void copy_trail(Evidence *evidence, const CallStack *stack) {
    for (uint32_t i = 1; i <= MIN(stack->steps_taken, TRAIL_LENGTH); i++) {
        const Step *step = &stack->trail[(stack->steps_taken - i) % TRAIL_LENGTH];
        if (!is_turn_of_loop(step, evidence->pc))
            evidence->steps[evidence->step_count++] = *step;
    }
}

/* Where the CPU ends up says little, so go back over the jumps that led straight there. */
static Address last_sound_place(const Evidence *evidence) {
    Address place = evidence->pc;
    unsigned jumps = evidence->crash.kind == CRASH_RESTART_LOOP     ? 2
                     : evidence->crash.kind == CRASH_LOCKING_OPCODE ? 0
                                                                    : 1;
    for (unsigned i = 0; i < MIN(jumps, evidence->step_count); i++) {
        const Step *step = &evidence->steps[i];
        if (step->kind == STEP_BANK_SWITCH || step->to.offset != place.offset)
            break;
        place = step->from;
    }
    return place;
}

void check_crash(Rules *rules, const Fact *fact) {
    Evidence evidence = {.crash = fact->crash, .pc = fact->pc};
    copy_trail(&evidence, fact->stack);

    /* The calls that the loop itself made are not how the program got there. */
    CallStack stack = *fact->stack;
    while (stack.depth > 0 && stack.calls[stack.depth - 1].to.offset == fact->pc.offset)
        stack.depth--;
    Site site;
    site_capture(&site,
                 &(Fact){.when = fact->when, .pc = last_sound_place(&evidence), .stack = &stack});
    ledger_charge(rules->ledger, &(Offence){RULE_CRASH, SEVERITY_ERROR, .site = &site, .count = 1,
                                            .explain = explain_crash, EVIDENCE(evidence)});
    rules->state.crashed = true;
}
