/* unsafe-hardware: what works in an emulator, but not alike on every console and television. */
#include "harness/rules/families.h"

enum { JUMP_THROUGH_POINTER = 0x6C, BELOW_BLACK = 0x0D, CONTROL_DRIVE_EXT = 0x40 };
enum { LONGEST_INSTRUCTION = 8 };

typedef enum { UNSTABLE_OPCODE, SPLIT_POINTER, FORBIDDEN_COLOR, GROUNDED_PINS } Hazard;

typedef struct {
    Hazard hazard;
    ByteFact byte;
} Evidence;

static void explain_hazard(const Cause *cause, Finding *finding) {
    static const char *const helps[] = {
        [UNSTABLE_OPCODE] =
            "Its result depends on the chip, its temperature or DMA. Use other instructions.",
        [SPLIT_POINTER] = "Move the pointer, so that both of its bytes are in one page.",
        [FORBIDDEN_COLOR] = "Some televisions take it for a sync pulse. Use $0F for black.",
        [GROUNDED_PINS] = "It drives pins that the console ties to ground. Keep it clear.",
    };
    const Evidence *evidence = cause->evidence;
    unsigned address = evidence->byte.address.offset, value = evidence->byte.value;
    if (evidence->hazard == UNSTABLE_OPCODE)
        finding->message = g_strdup_printf("the unstable opcode $%02X was run", value);
    else if (evidence->hazard == SPLIT_POINTER)
        finding->message = g_strdup_printf("JMP ($%04X) takes its high byte from $%04X", address,
                                           address & 0xFF00);
    else if (evidence->hazard == FORBIDDEN_COLOR)
        finding->message =
            g_strdup_printf("colour $0D, which is below black, was written to $%04X", address);
    else
        finding->message = g_strdup_printf("$%02X was written to $2000, with bit 6 set", value);
    finding->help = g_strdup(helps[evidence->hazard]);
}

static void charge(Rules *rules, const Fact *fact, Hazard hazard, ByteFact byte) {
    Evidence evidence = {hazard, byte};
    charge_here(rules, fact,
                (Offence){RULE_UNSAFE_HARDWARE, SEVERITY_WARNING, hazard, BLAME_ROUTINE,
                          .explain = explain_hazard, EVIDENCE(evidence)});
}

void check_unsafe_hardware(Rules *rules, const Fact *fact) {
    /* Junk that is run has a finding of its own, whatever it happens to spell. */
    if (fact->when.cycle - rules->state.junk_code.last_cycle < LONGEST_INSTRUCTION &&
        rules->state.junk_code.last_cycle)
        return;
    if (fact->kind == FACT_UNSAFE_OPCODE) {
        charge(rules, fact,
               fact->byte.value == JUMP_THROUGH_POINTER ? SPLIT_POINTER : UNSTABLE_OPCODE,
               fact->byte);
    } else if (fact->kind == FACT_REGISTER_WRITE) {
        if (fact->byte.value & CONTROL_DRIVE_EXT)
            charge(rules, fact, GROUNDED_PINS, fact->byte);
    } else {
        /* Rendering never shows the first entry of any palette but the first. */
        unsigned entry = fact->access.address.offset % 16;
        if ((fact->access.value & 0x3F) == BELOW_BLACK && (entry == 0 || entry % 4))
            charge(rules, fact, FORBIDDEN_COLOR, (ByteFact){fact->access.address, BELOW_BLACK});
    }
}
