#include "harness/trace/transfers.h"

enum { DMA_KIND_COUNT = DMA_HBLANK + 1 };

struct TransferLog {
    GArray *ring;
    uint64_t started;
    /* For each kind, how many had started once the one under way had; 0 if there is none. */
    uint64_t under_way[DMA_KIND_COUNT];
};

TransferLog *transfer_log_new(void) {
    TransferLog *log = g_new0(TransferLog, 1);
    log->ring = g_array_new(false, false, sizeof(Transfer));
    return log;
}

void transfer_log_free(TransferLog *log) {
    if (!log)
        return;
    g_array_unref(log->ring);
    g_free(log);
}

static Transfer *numbered(const TransferLog *log, uint64_t number) {
    return &g_array_index(log->ring, Transfer, number % MAX_TRANSFERS);
}

static void start(TransferLog *log, const Fact *fact) {
    if (log->ring->len < MAX_TRANSFERS)
        g_array_set_size(log->ring, log->ring->len + 1);
    *numbered(log, log->started++) = (Transfer){.kind = fact->dma.kind,
                                                .source = fact->dma.source,
                                                .destination = fact->dma.destination,
                                                .pc = fact->pc,
                                                .frame = fact->when.frame,
                                                .length = fact->dma.length,
                                                .first_line = fact->when.line,
                                                .last_line = fact->when.line};
    log->under_way[fact->dma.kind] = log->started;
}

static void add_block(Transfer *transfer, const Fact *fact) {
    if (transfer->copied == 0)
        transfer->first_line = fact->when.line;
    transfer->last_line = fact->when.line;
    transfer->copied = fact->dma.length;
    transfer->lost += fact->dma.lost;
}

static void finish(Transfer *transfer, const Fact *fact) {
    /* OAM DMA has no blocks, so its end tells all. */
    if (transfer->kind == DMA_OAM) {
        transfer->last_line = fact->when.line;
        transfer->lost = fact->dma.lost;
    }
    transfer->copied = fact->dma.length;
    transfer->cancelled = fact->dma.cancelled;
    transfer->finished = !fact->dma.cancelled;
}

void transfer_log_take(TransferLog *log, const Fact *fact) {
    if (!(TRANSFER_FACTS & FACT_BIT(fact->kind)))
        return;
    uint64_t *under_way = &log->under_way[fact->dma.kind];
    if (fact->kind == FACT_DMA_START) {
        start(log, fact);
    } else if (*under_way == 0 || log->started - *under_way >= MAX_TRANSFERS) {
        return;
    } else if (fact->kind == FACT_DMA_BLOCK) {
        add_block(numbered(log, *under_way - 1), fact);
    } else {
        finish(numbered(log, *under_way - 1), fact);
        *under_way = 0;
    }
}

void transfer_log_interrupt(TransferLog *log) {
    memset(log->under_way, 0, sizeof log->under_way);
}

size_t transfer_log_count(const TransferLog *log) {
    return log->ring->len;
}

const Transfer *transfer_log_at(const TransferLog *log, size_t index) {
    return numbered(log, log->started - log->ring->len + index);
}

const char *transfer_kind_name(DmaKind kind) {
    static const char *const names[DMA_KIND_COUNT] = {"oam", "general", "hblank"};
    return names[kind];
}
