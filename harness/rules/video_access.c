/* vblank-overrun, vram-blocked, oam-blocked and palette-blocked: accesses that met a lock. */
#include "harness/rules/families.h"

static Rule blocked_rule(const Subject *subject, const AccessFact *access) {
    if (access->memory == MEMORY_OAM)
        return RULE_OAM_BLOCKED;
    /* An NES reaches its palettes through the same port as the rest of VRAM. */
    return access->memory == MEMORY_PALETTES && !is_nes(subject) ? RULE_PALETTE_BLOCKED
                                                                 : RULE_VRAM_BLOCKED;
}

static Severity severity_of(const Subject *subject, const AccessFact *access) {
    if (blocked_rule(subject, access) != RULE_VRAM_BLOCKED)
        return SEVERITY_ERROR;
    bool harmless = access->is_write ? access->value == access->stored : is_nes(subject);
    return harmless ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static const char *memory_name(const Subject *subject, const AccessFact *access) {
    switch (blocked_rule(subject, access)) {
    case RULE_OAM_BLOCKED: return "OAM";
    case RULE_PALETTE_BLOCKED: return "palette";
    default: return "VRAM";
    }
}

static const char *lock_name(const Subject *subject, Lock lock) {
    if (lock == LOCK_OAM_DMA)
        return "during OAM DMA";
    if (is_nes(subject))
        return "while the PPU was rendering";
    return lock == LOCK_OAM_SCAN ? "in mode 2, while the PPU scanned OAM"
                                 : "in mode 3, while the PPU was drawing";
}

static const char *blocked_help(const Subject *subject, const AccessFact *access) {
    if (is_nes(subject))
        return "Do it in VBlank, or turn rendering off through $2001 first.";
    if (access->lock == LOCK_OAM_DMA)
        return "OAM DMA takes 160 cycles. Wait for it, or change the buffer that it copies.";
    if (access->memory == MEMORY_OAM)
        return "OAM is free only in HBlank and VBlank. Keep a copy in RAM, and send it by OAM DMA.";
    return "Do it in VBlank, or just after STAT shows mode 0 or 1, with interrupts off in between.";
}

static void note_first_access(const Subject *subject, const AccessFact *access, Finding *finding) {
    g_ptr_array_add(finding->notes,
                    g_strdup_printf("the first was %s %s at $%0*X",
                                    access->is_write ? "a write to" : "a read of",
                                    memory_name(subject, access),
                                    access->address.offset > 0xFF ? 4 : 2, access->address.offset));
    if (finding->severity == SEVERITY_WARNING && access->is_write)
        g_ptr_array_add(finding->notes, g_strdup("VRAM already held what was written, this time"));
}

static const char *was_or_were(uint64_t count) {
    return count == 1 ? "was" : "were";
}

static void explain_blocked(const Cause *cause, Finding *finding) {
    const AccessFact *access = cause->evidence;
    g_autofree char *noun = g_strdup_printf("%s %s", memory_name(cause->subject, access),
                                            access->is_write ? "write" : "read");
    finding->message = g_strdup_printf(
        "%s %s %s %s", text_count(finding->count, noun).text, was_or_were(finding->count),
        access->is_write ? "lost" : "blocked", lock_name(cause->subject, access->lock));
    note_first_access(cause->subject, access, finding);
    finding->help = g_strdup(blocked_help(cause->subject, access));
}

static const char *faster_way(const Console *console) {
    if (console->family == FAMILY_NES)
        return ", and OAM DMA takes 513. Send less on each frame, and leave other work until after";
    if (console->model == MODEL_DMG)
        return ". Send less on each frame, or wait on STAT before each write";
    return ". General-purpose DMA copies 16 bytes in 8";
}

static void explain_overrun(const Cause *cause, Finding *finding) {
    const AccessFact *access = cause->evidence;
    const Console *console = cause->subject->console;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "video %s ran %s%s past the end of VBlank; %s %s %s",
                    access->is_write ? "writes" : "reads", cause->frames > 1 ? "up to " : "",
                    text_count(cause->worst, "cycle").text, text_number(finding->count).text,
                    was_or_were(finding->count), access->is_write ? "lost" : "blocked");
    if (cause->frames > 1)
        g_string_append_printf(message, " in %s", text_count(cause->frames, "frame").text);
    finding->message = g_strdup(message->str);
    note_first_access(cause->subject, access, finding);
    finding->help =
        g_strdup_printf("VBlank lasts %s cycles%s.",
                        text_number((uint64_t)console->vblank_cycles).text, faster_way(console));
}

/* Accesses that get through still show how far a run went, once it has lost any. */
static void check_overrun(Rules *rules, const Fact *fact, const AccessFact *access, int blocked,
                          const VideoRun *run) {
    Overrun *overrun = &rules->state.overruns[video_run_level(fact)];
    Severity severity = blocked ? severity_of(&rules->subject, access) : overrun->severity;
    bool has_lost = overrun->run == run->number;
    if (!blocked && !has_lost)
        return;
    if (!has_lost || severity > overrun->severity) {
        overrun->run = run->number;
        overrun->severity = severity;
        overrun->access = *access;
        site_capture(&overrun->site, fact);
    }
    ledger_charge(rules->ledger,
                  &(Offence){RULE_VBLANK_OVERRUN, severity, .site = &overrun->site,
                             .count = blocked,
                             .extent = (uint32_t)(fact->when.cycle + 1 - run->deadline),
                             .explain = explain_overrun, EVIDENCE(overrun->access)});
}

static void check_access(Rules *rules, const Fact *fact, const AccessFact *access, int blocked) {
    const VideoRun *run = video_runs_extend(&rules->state.runs, fact, access->period);
    if (run->began_in_vblank && run->deadline != 0 && access->lock != LOCK_OAM_DMA) {
        check_overrun(rules, fact, access, blocked, run);
    } else if (blocked) {
        Site site;
        site_capture(&site, fact);
        ledger_charge(rules->ledger,
                      &(Offence){blocked_rule(&rules->subject, access),
                                 severity_of(&rules->subject, access), .site = &site,
                                 .count = blocked, .explain = explain_blocked, EVIDENCE(*access)});
    }
}

void check_video_access(Rules *rules, const Fact *fact) {
    const AccessFact *access = &fact->access;
    if (access->memory == MEMORY_OAM && access->is_write)
        site_capture(&rules->state.oam_sender, fact);
    /* An NES lets $2004 be read at any time. */
    bool always_open = is_nes(&rules->subject) && access->memory == MEMORY_OAM && !access->is_write;
    if (!always_open)
        check_access(rules, fact, access, access->lock != LOCK_NONE);
}

/* A Game Boy's OAM DMA overrides the PPU, so only an NES's can lose bytes. */
void check_oam_dma(Rules *rules, const Fact *fact) {
    if (fact->kind == FACT_DMA_START) {
        site_capture(&rules->state.oam_sender, fact);
        video_runs_extend(&rules->state.runs, fact, fact->dma.period);
    } else if (fact->dma.lost > 0) {
        Fact at_sender = *fact;
        at_sender.pc = rules->state.oam_sender.pc;
        uint16_t first_lost = fact->dma.length - fact->dma.lost;
        AccessFact access = {
            MEMORY_OAM, {0, first_lost}, PERIOD_PICTURE, LOCK_DRAWING, .is_write = true};
        check_access(rules, &at_sender, &access, fact->dma.lost);
    }
}
