/* The MBC3's clock. It counts emulated time from zero, so that every run is the same. */
#pragma once

#include "cores/console.h"

typedef struct Gb Gb;

enum { RTC_SECONDS, RTC_MINUTES, RTC_HOURS, RTC_DAYS, RTC_CONTROL, RTC_FIELDS };

enum { RTC_LIVE, RTC_LATCHED };

typedef struct {
    uint64_t time;
    uint32_t dots_into_second;
    uint8_t counters[2][RTC_FIELDS];
} GbRtc;

void gb_rtc_catch_up(GbRtc *rtc, uint64_t now);
void gb_rtc_latch(GbRtc *rtc, uint64_t now);
void gb_rtc_write(GbRtc *rtc, uint64_t now, unsigned field, uint8_t value);
