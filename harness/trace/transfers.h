/* The log of a console's OAM, general-purpose and HBlank DMA. */
#pragma once

#include "cores/probe.h"

#include <glib.h>

/* The log keeps the latest of them: more than a quarter of an hour at one a frame. */
enum { MAX_TRANSFERS = 65536 };

typedef struct {
    DmaKind kind;
    Address source, destination;
    Address pc;                     /* the instruction that started it */
    uint32_t frame;                 /* in which it started */
    uint16_t length;                /* asked for */
    uint16_t copied;                /* so far */
    uint16_t lost;                  /* bytes that met a lock */
    uint16_t first_line, last_line; /* on which its first and its latest bytes were copied */
    bool finished, cancelled;
} Transfer;

typedef struct TransferLog TransferLog;

#define TRANSFER_FACTS                                                                             \
    (FACT_BIT(FACT_DMA_START) | FACT_BIT(FACT_DMA_BLOCK) | FACT_BIT(FACT_DMA_END))

TransferLog *transfer_log_new(void);
void transfer_log_free(TransferLog *log);

/* Ignores any fact but the TRANSFER_FACTS. */
void transfer_log_take(TransferLog *log, const Fact *fact);
/* After a reset, a power cycle or a restored snapshot: what was under way will never finish. */
void transfer_log_interrupt(TransferLog *log);

/* In the order in which they started. */
size_t transfer_log_count(const TransferLog *log);
const Transfer *transfer_log_at(const TransferLog *log, size_t index);

/* "oam", "general" or "hblank" */
const char *transfer_kind_name(DmaKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TransferLog, transfer_log_free)
