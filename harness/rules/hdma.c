/* The hdma- rules: the Game Boy Color's general-purpose and HBlank DMA.
 * Whatever goes wrong with a transfer is shown at the code that started it. */
#include "harness/rules/families.h"

enum { BLOCK_SIZE = 16, VRAM_START = 0x8000, VRAM_END = 0xA000, WORK_RAM_END = 0xE000 };
enum { ASPECT_SOURCE, ASPECT_DESTINATION };

typedef struct {
    DmaFact start, now;
    Address pc; /* of `now` */
    int expected_bank;
} Evidence;

static void charge(Rules *rules, const Fact *fact, Offence offence, int expected_bank) {
    const VramTransfer *transfer = &rules->state.vram_transfer;
    Evidence evidence = {transfer->start, fact->dma, fact->pc, expected_bank};
    Site site = transfer->site;
    site.when = fact->when;
    offence.site = &site;
    offence.evidence = &evidence;
    offence.evidence_size = sizeof evidence;
    ledger_charge(rules->ledger, &offence);
}

static void report(Rules *rules, const Fact *fact, Rule rule, Severity severity, Explain *explain) {
    unsigned aspect = severity == SEVERITY_ERROR ? ASPECT_SOURCE : ASPECT_DESTINATION;
    charge(rules, fact, (Offence){rule, severity, aspect, .count = 1, .explain = explain}, 0);
}

static void explain_misaligned_source(const Cause *cause, Finding *finding) {
    const DmaFact *start = &((const Evidence *)cause->evidence)->start;
    g_autofree char *source = describe_place(cause->subject->symbols,
                                             (Address){start->source.bank, start->written_source});
    finding->message = g_strdup_printf("DMA source %s is copied from $%04X, so the data arrives "
                                       "shifted by %s",
                                       source, start->source.offset,
                                       text_count(start->written_source % BLOCK_SIZE, "byte").text);
    finding->help = g_strdup("The low four bits are ignored. Align the data to 16 bytes, as "
                             "ALIGN[4] does in RGBDS.");
}

static void explain_misaligned_destination(const Cause *cause, Finding *finding) {
    const DmaFact *start = &((const Evidence *)cause->evidence)->start;
    finding->message = g_strdup_printf("DMA destination $%04X is copied to $%04X",
                                       start->written_destination, start->destination.offset);
    finding->help = g_strdup("The low four bits are ignored. Use a multiple of 16.");
}

static void explain_overrun(const Cause *cause, Finding *finding) {
    const DmaFact *start = &((const Evidence *)cause->evidence)->start;
    finding->message = g_strdup_printf("a general-purpose DMA of %s ran into mode 3; %s lost",
                                       text_count(start->length, "byte").text,
                                       text_count(finding->count, "byte").text);
    finding->help = g_strdup_printf("It does not wait for the PPU, and this one takes %s of "
                                    "VBlank's 1,140 cycles. Start it sooner, split it, or use "
                                    "HBlank DMA.",
                                    text_number(start->length / 2U).text);
}

static void explain_bad_source(const Cause *cause, Finding *finding) {
    const Evidence *evidence = cause->evidence;
    const char *memory = evidence->now.source.offset < VRAM_END ? "VRAM" : "beyond work RAM";
    finding->message = g_strdup_printf("DMA copies garbage from $%04X, which is %s",
                                       evidence->now.source.offset, memory);
    if (evidence->now.source.offset != evidence->start.source.offset)
        g_ptr_array_add(
            finding->notes,
            g_strdup_printf("the transfer began at $%04X, and %s", evidence->start.source.offset,
                            evidence->now.source.offset - evidence->start.source.offset ==
                                    evidence->now.length - BLOCK_SIZE
                                ? "ran on"
                                : "its source was changed on the way"));
    finding->help = g_strdup("It can read ROM ($0000-$7FFF), cartridge RAM and work RAM "
                             "($A000-$DFFF).");
}

static void explain_bad_destination(const Cause *cause, Finding *finding) {
    const DmaFact *start = &((const Evidence *)cause->evidence)->start;
    finding->message =
        g_strdup_printf("a DMA of %s to $%04X runs past the end of VRAM",
                        text_count(start->length, "byte").text, start->destination.offset);
    finding->help =
        g_strdup("VRAM ends at $9FFF. HDMA5 takes the number of 16-byte blocks less one.");
}

static void explain_bank_switch(const Cause *cause, Finding *finding) {
    const Evidence *evidence = cause->evidence;
    bool of_vram = evidence->now.destination.bank != evidence->start.destination.bank;
    finding->message =
        g_strdup_printf("an HBlank DMA that began with %s bank %d copied %s with bank %d",
                        of_vram ? "VRAM" : "source", evidence->expected_bank,
                        text_count(finding->count, "block").text,
                        of_vram ? evidence->now.destination.bank : evidence->now.source.bank);
    finding->help =
        g_strdup("Each block uses the banks of that moment. Keep them until HDMA5 reads "
                 "$FF, or switch back before the next HBlank.");
}

static void explain_stall(const Cause *cause, Finding *finding) {
    const Evidence *evidence = cause->evidence;
    g_autofree char *source = describe_place(cause->subject->symbols, evidence->start.source);
    finding->message =
        g_strdup_printf("%s holds up the HBlank DMA from %s",
                        evidence->now.stall == STALL_HALT ? "HALT" : "the LCD being off", source);
    g_autofree char *place = describe_place(cause->subject->symbols, evidence->pc);
    g_ptr_array_add(finding->notes, g_strdup_printf("the CPU was then at %s", place));
    finding->help = g_strdup("No block is copied while the CPU is halted or the LCD is off. Wait "
                             "until HDMA5 reads $FF first.");
}

static void check_start(Rules *rules, const Fact *fact) {
    const DmaFact *dma = &fact->dma;
    const Core *core = rules->subject.core;
    VramTransfer *transfer = &rules->state.vram_transfer;
    transfer->start = *dma;
    transfer->bad_source = transfer->bad_destination = false;
    transfer->last_source_bank =
        core->type->mapped_bank(core, (uint16_t)(dma->source.offset + dma->length - 1));
    site_capture(&transfer->site, fact);

    /* The hardware ignores the low four bits, so the copy starts early. */
    if (dma->written_source % BLOCK_SIZE != 0)
        report(rules, fact, RULE_HDMA_MISALIGNED, SEVERITY_ERROR, explain_misaligned_source);
    if (dma->written_destination % BLOCK_SIZE != 0)
        report(rules, fact, RULE_HDMA_MISALIGNED, SEVERITY_WARNING, explain_misaligned_destination);
}

/* Judged block by block, since a transfer may be cancelled before it goes out of range. */
static void check_range(Rules *rules, const Fact *fact) {
    const DmaFact *block = &fact->dma;
    VramTransfer *transfer = &rules->state.vram_transfer;
    uint16_t source = block->source.offset;
    if (!transfer->bad_source &&
        ((source >= VRAM_START && source < VRAM_END) || source >= WORK_RAM_END)) {
        transfer->bad_source = true;
        report(rules, fact, RULE_HDMA_RANGE, SEVERITY_ERROR, explain_bad_source);
    }
    if (!transfer->bad_destination && block->destination.offset == VRAM_END - BLOCK_SIZE &&
        block->length < transfer->start.length) {
        transfer->bad_destination = true;
        report(rules, fact, RULE_HDMA_RANGE, SEVERITY_WARNING, explain_bad_destination);
    }
}

static void check_banks(Rules *rules, const Fact *fact) {
    const DmaFact *block = &fact->dma;
    const VramTransfer *transfer = &rules->state.vram_transfer;
    /* Banks are at least 4 KB and a transfer at most 2, so it crosses at most one boundary. */
    bool crossed = (block->source.offset ^ transfer->start.source.offset) & 0xF000;
    int source_bank = crossed ? transfer->last_source_bank : transfer->start.source.bank;
    Offence offence = {RULE_HDMA_BANK_SWITCH, SEVERITY_WARNING, .count = 1,
                       .explain = explain_bank_switch};
    if (block->destination.bank != transfer->start.destination.bank) {
        offence.aspect = ASPECT_DESTINATION;
        charge(rules, fact, offence, transfer->start.destination.bank);
    } else if (block->source.bank != source_bank) {
        charge(rules, fact, offence, source_bank);
    }
}

static void check_block(Rules *rules, const Fact *fact) {
    check_range(rules, fact);
    if (fact->dma.kind == DMA_HBLANK) {
        check_banks(rules, fact);
        return;
    }
    video_runs_extend(&rules->state.runs, fact, fact->dma.period);
    if (fact->dma.lost > 0)
        charge(rules, fact,
               (Offence){RULE_HDMA_OVERRUN, SEVERITY_ERROR, .count = fact->dma.lost,
                         .explain = explain_overrun},
               0);
}

void check_vram_dma(Rules *rules, const Fact *fact) {
    if (fact->kind == FACT_DMA_START)
        check_start(rules, fact);
    else if (fact->kind == FACT_DMA_BLOCK)
        check_block(rules, fact);
    else if (fact->kind == FACT_DMA_STALL)
        report(rules, fact, RULE_HDMA_STALLED, SEVERITY_WARNING, explain_stall);
}
