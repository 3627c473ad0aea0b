#include "cores/gb/boards/rtc.h"

#include <string.h>

enum { DOTS_PER_SECOND = 1 << 22, DAY_HIGH_BIT = 0x01, HALTED = 0x40, DAYS_OVERFLOWED = 0x80 };

static const uint8_t bits_of[RTC_FIELDS] = {0x3F, 0x3F, 0x1F, 0xFF, 0xC1};

/* A counter carries only on reaching its limit. Set past that, it runs on to 0 with no carry. */
static bool count(uint8_t *live, int field, uint8_t limit) {
    live[field] = (live[field] + 1) & bits_of[field];
    if (live[field] != limit)
        return false;
    live[field] = 0;
    return true;
}

static void count_second(uint8_t *live) {
    if (count(live, RTC_SECONDS, 60) && count(live, RTC_MINUTES, 60) &&
        count(live, RTC_HOURS, 24) && count(live, RTC_DAYS, 0)) {
        live[RTC_CONTROL] ^= DAY_HIGH_BIT;
        if (!(live[RTC_CONTROL] & DAY_HIGH_BIT))
            live[RTC_CONTROL] |= DAYS_OVERFLOWED;
    }
}

void gb_rtc_catch_up(GbRtc *rtc, uint64_t now) {
    uint64_t dots = rtc->dots_into_second +
                    (rtc->counters[RTC_LIVE][RTC_CONTROL] & HALTED ? 0 : now - rtc->time);
    for (; dots >= DOTS_PER_SECOND; dots -= DOTS_PER_SECOND)
        count_second(rtc->counters[RTC_LIVE]);
    rtc->dots_into_second = (uint32_t)dots;
    rtc->time = now;
}

void gb_rtc_latch(GbRtc *rtc, uint64_t now) {
    gb_rtc_catch_up(rtc, now);
    memcpy(rtc->counters[RTC_LATCHED], rtc->counters[RTC_LIVE], sizeof rtc->counters[RTC_LATCHED]);
}

void gb_rtc_write(GbRtc *rtc, uint64_t now, unsigned field, uint8_t value) {
    gb_rtc_catch_up(rtc, now);
    rtc->counters[RTC_LIVE][field] = value & bits_of[field];
    if (field == RTC_SECONDS)
        rtc->dots_into_second = 0;
}
