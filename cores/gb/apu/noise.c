#include "cores/gb/apu/noise.h"

enum { COUNTER_BITS = 14, WIDE_BITS = 15, NARROW_BITS = 7 };

static uint32_t count_dots(const GbNoise *noise) {
    return (noise->divisor ? 2 * noise->divisor : 1) * GB_APU_CYCLE;
}

/* How often the chosen bit rises while the counter goes from 0 to `count`. */
static uint64_t rises(const GbNoise *noise, uint64_t count) {
    return noise->counter_bit < COUNTER_BITS ? ((count >> noise->counter_bit) + 1) / 2 : 0;
}

/* Several shifts at once, so long as none of the new bits gets as far as the taps. */
static void shift(GbNoise *noise, unsigned places) {
    unsigned mask = (1U << places) - 1;
    unsigned fed = ~(noise->bits ^ noise->bits >> 1U) & mask;
    unsigned bits = noise->bits >> places | fed << (WIDE_BITS - places);
    if (noise->narrow)
        bits = (bits & ~(mask << (NARROW_BITS - places))) | fed << (NARROW_BITS - places);
    noise->bits = bits;
}

static void make_owed_shifts(GbNoise *noise) {
    unsigned width = noise->narrow ? NARROW_BITS : WIDE_BITS;
    uint64_t owed = noise->shifts_owed;
    /* Once the whole register has been replaced, the sequence repeats. */
    if (owed > WIDE_BITS)
        owed = WIDE_BITS + (owed - WIDE_BITS) % ((1U << width) - 1);
    for (; owed >= width; owed -= width - 1)
        shift(noise, width - 1);
    shift(noise, owed);
    noise->shifts_owed = 0;
}

void gb_noise_trigger(GbNoise *noise, uint64_t edge, uint64_t slow_edge) {
    /* The timer is loaded two cycles on. Any divisor but 0 counts the slow clock and must fall in
     * with it: measured as a cycle later for a divisor of 1, and a cycle sooner for the rest. */
    uint64_t loaded_at = edge + 2 * GB_APU_CYCLE;
    if (noise->divisor != 0 && slow_edge != edge)
        loaded_at = noise->divisor == 1 ? slow_edge + 2 * GB_APU_CYCLE : slow_edge;
    noise->timer = (GbApuTimer){.next = loaded_at + count_dots(noise)};
    noise->bits = 0;
    noise->shifts_owed = 0;
}

void gb_noise_write(GbNoise *noise, uint64_t edge, uint64_t slow_edge, uint8_t value) {
    bool narrow = value & 0x08;
    if (narrow != noise->narrow)
        make_owed_shifts(noise);
    noise->narrow = narrow;
    noise->counter_bit = value >> 4;
    noise->divisor = value & 7;
    if (gb_apu_timer_is_reloading(&noise->timer, edge))
        noise->timer.next = (noise->divisor ? slow_edge : edge) + count_dots(noise);
}

void gb_noise_advance(GbNoise *noise, uint64_t now) {
    uint64_t count = noise->counter + gb_apu_timer_run(&noise->timer, count_dots(noise), now);
    noise->shifts_owed += rises(noise, count) - rises(noise, noise->counter);
    noise->counter = count % (1U << COUNTER_BITS);
}

bool gb_noise_is_high(GbNoise *noise) {
    make_owed_shifts(noise);
    return noise->bits & 1;
}

void gb_noise_play(GbNoise noise, uint8_t volume, uint64_t until, GbVoice *voice) {
    if (noise.counter_bit >= COUNTER_BITS)
        return;
    uint64_t counts = 2U << noise.counter_bit;
    uint64_t counts_to_rise = (counts / 2 - 1 - noise.counter) % counts;
    uint64_t time = noise.timer.next + counts_to_rise * count_dots(&noise);
    for (; time <= until; time += counts * count_dots(&noise)) {
        shift(&noise, 1);
        gb_voice_set(voice, time, (noise.bits & 1) * volume);
    }
}
