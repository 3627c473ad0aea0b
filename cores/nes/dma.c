#include "cores/nes/bus.h"
#include "cores/nes/nes.h"

/* For how long a page that DMA no longer reads still counts as a sprite buffer. */
enum { BUFFER_FRAMES = 60 };

typedef struct {
    uint16_t cpu_address;
    bool copying, holding_byte;
    Byte byte;
    DmaFact oam;
    uint64_t sample_ready_at; /* the DMC spends a cycle halting and another waiting */
} Transfer;

/* Until the first DMA, any page may be the sprite buffer. */
void nes_dma_power_on(Nes *nes) {
    nes->state.dma = (NesDma){.buffer_pages = 0xFF};
    for (unsigned page = 0; page < WORK_RAM_SIZE / OAM_SIZE; page++)
        nes->state.dma.page_read_on_frame[page] = nes->state.frame;
}

bool nes_dma_is_sprite_buffer(const Nes *nes, unsigned work_ram_address) {
    return nes->state.dma.buffer_pages >> work_ram_address / OAM_SIZE & 1;
}

static void set_buffer_pages(Nes *nes, uint8_t pages) {
    if (nes->state.dma.buffer_pages == pages)
        return;
    nes->state.dma.buffer_pages = pages;
    nes_trap_work_ram(nes);
}

static uint8_t recent_buffer_pages(const Nes *nes) {
    const NesDma *dma = &nes->state.dma;
    unsigned pages = dma->buffer_pages;
    for (unsigned page = 0; page < WORK_RAM_SIZE / OAM_SIZE; page++)
        if (nes->state.frame - dma->page_read_on_frame[page] >= BUFFER_FRAMES)
            pages &= ~(1U << page);
    return (uint8_t)pages;
}

void nes_dma_end_frame(Nes *nes) {
    if (!nes->state.dma.buffer_known)
        set_buffer_pages(nes, recent_buffer_pages(nes));
}

static void note_buffer(Nes *nes, uint16_t source) {
    NesDma *dma = &nes->state.dma;
    unsigned pages = dma->buffer_known ? recent_buffer_pages(nes) : 0;
    if (source < PPU_PORTS) {
        unsigned page = source % WORK_RAM_SIZE / OAM_SIZE;
        dma->page_read_on_frame[page] = nes->state.frame;
        pages |= 1U << page;
    }
    dma->buffer_known = true;
    set_buffer_pages(nes, (uint8_t)pages);
}

void nes_dma_schedule(Nes *nes) {
    nes_schedule(nes, EVENT_DMA, nes->state.dma.oam_wanted ? 0 : nes_dmc_next_fetch(nes));
}

void nes_dma_request_oam(Nes *nes, uint8_t page) {
    nes->state.dma.oam_wanted = true;
    nes->state.dma.oam_page = page;
    nes_dma_schedule(nes);
}

static void start_copy(Nes *nes, Transfer *transfer) {
    uint16_t source = nes->state.dma.oam_page * OAM_SIZE;
    nes->state.dma.oam_wanted = false;
    nes->state.cpu.waiting.reported = false;
    nes_dma_schedule(nes);
    note_buffer(nes, source);
    transfer->copying = true;
    transfer->oam = (DmaFact){
        .kind = DMA_OAM,
        .source = nes_address(nes, source < PPU_PORTS ? source % WORK_RAM_SIZE : source),
        .written_source = source,
        .length = OAM_SIZE,
        .period = nes_ppu_period(nes),
    };
    transfer->oam.destination.offset = nes->state.ppu.oam_address;
    nes_report(nes, &(Fact){.kind = FACT_DMA_START, .dma = transfer->oam});
    transfer->oam.length = 0;
}

/* Copies at once the bytes that nothing can come between, but never the last. */
static void copy_quickly(Nes *nes, Transfer *transfer) {
    NesState *state = &nes->state;
    if (nes->setup.no_shortcuts || transfer->oam.written_source >= PPU_PORTS ||
        transfer->cpu_address / 0x20 == CPU_PORTS / 0x20 || transfer->sample_ready_at != NEVER ||
        state->next_event <= state->cycle || !nes_ppu_rests_until_event(nes))
        return;
    unsigned count =
        earlier((state->next_event - state->cycle - 1) / 2, OAM_SIZE - 1U - transfer->oam.length);
    nes_ppu_copy_to_oam(nes, transfer->oam.source.offset + transfer->oam.length, count);
    transfer->oam.length += count;
    state->cycle += 2 * count;
}

static void get_for_oam(Nes *nes, Transfer *transfer) {
    copy_quickly(nes, transfer);
    transfer->byte = nes_bus_read_for_dma(nes, transfer->oam.written_source + transfer->oam.length,
                                          transfer->cpu_address, false);
    transfer->holding_byte = true;
}

static void put_in_oam(Nes *nes, Transfer *transfer) {
    nes->state.bus = transfer->byte.value;
    transfer->oam.lost += !nes_ppu_write_oam(nes, transfer->byte);
    transfer->holding_byte = false;
    if (++transfer->oam.length < OAM_SIZE)
        return;
    transfer->copying = false;
    transfer->oam.period = nes_ppu_period(nes);
}

static void get_sample(Nes *nes, Transfer *transfer) {
    uint16_t address = nes->state.apu.dmc.address;
    nes_dmc_deliver(nes, nes_bus_read_for_dma(nes, address, transfer->cpu_address, true).value);
    transfer->sample_ready_at = NEVER;
}

static void run_cycle(Nes *nes, Transfer *transfer, bool is_halt) {
    bool is_get = nes_is_get_cycle(nes->state.cycle);
    if (is_get && nes->state.cycle >= transfer->sample_ready_at)
        get_sample(nes, transfer);
    else if (is_get && transfer->copying && !is_halt)
        get_for_oam(nes, transfer);
    else if (!is_get && transfer->holding_byte)
        put_in_oam(nes, transfer);
    else if (nes->setup.model != MODEL_PAL)
        nes_bus_read(nes, transfer->cpu_address); /* a halted 2A03 repeats its read */
    nes->state.cycle++;
}

static bool sample_is_due(Nes *nes) {
    if (nes->state.cycle < nes->state.event_at[EVENT_DMA])
        return false;
    nes_dma_schedule(nes);
    return nes->state.cycle >= nes->state.event_at[EVENT_DMA];
}

static void report_repeated_read(Nes *nes, uint16_t address) {
    uint16_t port = address >= PPU_PORTS && address < CPU_PORTS ? PPU_PORTS + address % 8 : address;
    if (nes->setup.model != MODEL_PAL &&
        (port == PORT_PAD_1 || port == PORT_PAD_2 || port == PORT_DATA))
        nes_report_byte(nes, FACT_READ_REPEATED, port, 0);
}

static void run_transfers(Nes *nes, uint16_t cpu_address) {
    NesState *state = &nes->state;
    Transfer transfer = {.cpu_address = cpu_address, .sample_ready_at = NEVER};
    if (state->dma.oam_wanted)
        start_copy(nes, &transfer);

    for (bool is_halt = true;; is_halt = false) {
        bool sample_starts = transfer.sample_ready_at == NEVER && sample_is_due(nes);
        if (sample_starts)
            transfer.sample_ready_at = state->cycle + 2;
        if (!transfer.copying && transfer.sample_ready_at == NEVER)
            return;
        bool was_copying = transfer.copying;
        run_cycle(nes, &transfer, is_halt);
        /* A sample that stops during the halt cycle cuts its DMA short. */
        if (sample_starts && !sample_is_due(nes))
            transfer.sample_ready_at = NEVER;
        if (was_copying && !transfer.copying)
            nes_report(nes, &(Fact){.kind = FACT_DMA_END, .dma = transfer.oam});
        nes_run_events(nes);
    }
}

void nes_dma_run(Nes *nes, uint16_t cpu_address) {
    uint64_t start = nes->state.cycle;
    run_transfers(nes, cpu_address);
    uint32_t cycles = (uint32_t)(nes->state.cycle - start);
    if (!cycles)
        return;
    /* A loop is no longer for having been held up. */
    nes->state.cpu.loop.closed_at += cycles;
    report_repeated_read(nes, cpu_address);
    nes_report(nes, &(Fact){.kind = FACT_IDLE, .idle = {.kind = WAIT_DMA, .cycles = cycles}});
}
