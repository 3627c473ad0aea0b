#include "harness/trace/transfers.h"

#include <criterion/criterion.h>

static void tell(TransferLog *log, FactKind kind, uint32_t frame, uint16_t line, DmaFact dma) {
    transfer_log_take(log, &(Fact){kind, {.frame = frame, .line = line}, .dma = dma});
}

Test(transfers, follows_two_kinds_at_once) {
    g_autoptr(TransferLog) log = transfer_log_new();
    tell(log, FACT_DMA_START, 0, 143, (DmaFact){DMA_HBLANK, .length = 64});
    tell(log, FACT_DMA_START, 1, 144, (DmaFact){DMA_OAM, .length = 160});
    tell(log, FACT_DMA_END, 1, 145, (DmaFact){DMA_OAM, .length = 160});
    tell(log, FACT_DMA_BLOCK, 1, 0, (DmaFact){DMA_HBLANK, .length = 16});
    tell(log, FACT_DMA_BLOCK, 1, 1, (DmaFact){DMA_HBLANK, .length = 32});
    tell(log, FACT_DMA_END, 1, 2, (DmaFact){DMA_HBLANK, .length = 32, .cancelled = true});

    cr_assert_eq(transfer_log_count(log), 2);
    const Transfer *stream = transfer_log_at(log, 0);
    cr_assert(stream->first_line == 0 && stream->last_line == 1);
    cr_assert(stream->length == 64 && stream->copied == 32 && stream->cancelled);
    const Transfer *oam = transfer_log_at(log, 1);
    cr_assert(oam->first_line == 144 && oam->last_line == 145 && oam->finished);
}

Test(transfers, keeps_the_latest) {
    g_autoptr(TransferLog) log = transfer_log_new();
    for (uint32_t frame = 0; frame < MAX_TRANSFERS + 5; frame++)
        tell(log, FACT_DMA_START, frame, 144, (DmaFact){DMA_OAM, .length = 160});
    cr_assert_eq(transfer_log_count(log), MAX_TRANSFERS);
    cr_assert_eq(transfer_log_at(log, 0)->frame, 5);
    cr_assert_eq(transfer_log_at(log, MAX_TRANSFERS - 1)->frame, MAX_TRANSFERS + 4);
}
