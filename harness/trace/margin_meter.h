/* Measures a run's margins in VBlank and in sprites. */
#pragma once

#include "cores/probe.h"
#include "harness/result/margins.h"

typedef struct {
    Margins margins;
    uint64_t last_access; /* a cycle of this VBlank, or 0 */
    bool behind_stat_wait;
    bool has_spare;
    uint32_t spare; /* of the VBlank before the picture that is being drawn */
} MarginMeter;

void margin_meter_take(MarginMeter *meter, const Fact *fact);
