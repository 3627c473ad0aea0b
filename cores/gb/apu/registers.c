/* The sound chip as the CPU sees it. */
#include "cores/gb/apu/internal.h"

#include <string.h>

enum { PCM12 = 0xFF76, PCM34 = 0xFF77 };
enum { NRX0, NRX1, NRX2, NRX3, NRX4, CHANNEL_REGISTERS };
enum { POWER = 0x80, TRIGGER = 0x80, LENGTH_ENABLE = 0x40 };

/* Bits that are missing or cannot be read come back set. */
static const uint8_t unreadable[GB_NR52 - GB_NR10] = {
    0x80, 0x3F, 0x00, 0xFF, 0xBF, /* pulse 1 */
    0xFF, 0x3F, 0x00, 0xFF, 0xBF, /* pulse 2 */
    0x7F, 0xFF, 0x9F, 0xFF, 0xBF, /* wave */
    0xFF, 0xFF, 0x00, 0x00, 0xBF, /* noise */
    0x00, 0x00,                   /* mixer */
};

static uint16_t full_length(GbChannelId id) {
    return id == GB_WAVE ? 256 : 64;
}

static void load_length(GbApu *apu, GbChannelId id, uint8_t value) {
    apu->channels[id].length = full_length(id) - value % full_length(id);
}

static void switch_dac(GbApu *apu, GbChannelId id, bool on) {
    apu->channels[id].dac_on = on;
    if (on)
        return;
    gb_apu_stop_channel(apu, id);
    if (id == GB_WAVE)
        apu->wave.buffer = 0;
}

/* NRx3 and NRx4 each set some of the period's bits. */
static void write_period(GbApu *apu, GbChannelId id, uint16_t mask, uint16_t bits) {
    uint16_t old = id == GB_WAVE ? apu->wave.period : apu->pulses[id].period;
    uint16_t period = (old & ~mask) | (bits & mask);
    if (id == GB_WAVE)
        apu->wave.period = period;
    else
        gb_pulse_set_period(&apu->pulses[id], apu->time, period);
}

/* At double speed, a write may fall between two edges of the 1 MHz clock. */
static uint64_t next_edge(const GbApu *apu) {
    return apu->time + (apu->clock_phase - apu->time) % GB_APU_CYCLE;
}

static uint64_t next_slow_edge(const GbApu *apu) {
    return apu->time + (apu->clock_phase + GB_APU_CYCLE - apu->time) % (2 * GB_APU_CYCLE);
}

static void trigger(GbApu *apu, GbChannelId id) {
    GbChannel *channel = &apu->channels[id];
    bool was_playing = channel->playing;
    channel->playing = true;
    if (id == GB_WAVE) {
        gb_wave_trigger(&apu->wave, apu->time, apu->model, was_playing);
        return;
    }

    uint64_t edge = next_edge(apu);
    gb_envelope_trigger(&channel->envelope);
    if (id == GB_NOISE)
        gb_noise_trigger(&apu->noise, edge, next_slow_edge(apu));
    else
        gb_pulse_trigger(&apu->pulses[id], edge, was_playing);
    if (id == GB_PULSE_1)
        gb_sweep_trigger(&apu->sweep, edge, apu->pulses[id].period, was_playing);
}

static void write_control(GbApu *apu, GbChannelId id, uint8_t value) {
    GbChannel *channel = &apu->channels[id];
    if (id != GB_NOISE)
        write_period(apu, id, 0x700, value << 8);

    /* The length counts rises of its clock ANDed with its enable bit, and that clock is high after
     * an odd tick. So enabling it then, or reloading it, counts once. */
    bool clock_high = apu->ticks % 2 == 1;
    bool was_enabled = channel->length_enabled;
    channel->length_enabled = value & LENGTH_ENABLE;
    if (clock_high && !was_enabled)
        gb_apu_clock_length(apu, id);

    if (!(value & TRIGGER))
        return;
    if (channel->length == 0)
        channel->length = full_length(id) - (clock_high && channel->length_enabled);
    if (channel->dac_on)
        trigger(apu, id);
}

static void write_channel(GbApu *apu, GbChannelId id, unsigned which, uint8_t value) {
    gb_apu_sync_channel(apu, id);
    switch (which) {
    case NRX0:
        if (id == GB_PULSE_1 && !gb_sweep_write(&apu->sweep, value))
            gb_apu_stop_channel(apu, id);
        if (id == GB_WAVE)
            switch_dac(apu, id, value & POWER);
        break;
    case NRX1:
        load_length(apu, id, value);
        if (id <= GB_PULSE_2)
            apu->pulses[id].duty = value >> 6;
        break;
    case NRX2:
        if (id == GB_WAVE) {
            apu->wave.level = value >> 5 & 3;
        } else {
            gb_envelope_write(&apu->channels[id].envelope, value);
            switch_dac(apu, id, value & 0xF8);
        }
        break;
    case NRX3:
        if (id == GB_NOISE)
            gb_noise_write(&apu->noise, next_edge(apu), next_slow_edge(apu), value);
        else
            write_period(apu, id, 0x0FF, value);
        break;
    default: write_control(apu, id, value);
    }
}

/* Clears all but the wave RAM and, on a DMG, the lengths. */
static void switch_off(GbApu *apu) {
    for (GbChannelId id = 0; id < GB_CHANNELS; id++) {
        uint16_t length = apu->model == MODEL_DMG ? apu->channels[id].length : 0;
        apu->channels[id] = (GbChannel){.length = length};
    }
    memset(apu->registers, 0, sizeof apu->registers);
    memset(apu->pulses, 0, sizeof apu->pulses);
    memset(&apu->wave, 0, offsetof(GbWave, ram));
    apu->sweep = (GbSweep){.check_at = GB_APU_NEVER};
    apu->noise = (GbNoise){0};
}

static void write_power(GbApu *apu, bool on) {
    if (!on) {
        switch_off(apu);
    } else if (!apu->powered) {
        /* If the divider's bit is set already, its first fall only completes the count of 0. */
        apu->ticks = gb_apu_divider_bit(apu) ? 7 : 0;
        apu->clock_phase = apu->time % 8;
    }
    apu->powered = on;
}

static bool is_wave_ram(uint16_t address) {
    return address >= GB_WAVE_RAM && address < GB_WAVE_RAM + GB_WAVE_BYTES;
}

static uint8_t *wave_byte(GbApu *apu, uint16_t address) {
    if (!apu->channels[GB_WAVE].playing)
        return &apu->wave.ram[address - GB_WAVE_RAM];
    gb_apu_sync_channel(apu, GB_WAVE);
    return gb_wave_busy_byte(&apu->wave, apu->time, apu->model);
}

void gb_apu_write(GbApu *apu, uint64_t now, Output *output, uint16_t address, uint8_t value) {
    gb_apu_catch_up(apu, now, output);
    unsigned index = address - GB_NR10;
    GbChannelId id = index / CHANNEL_REGISTERS;
    if (is_wave_ram(address)) {
        uint8_t *byte = wave_byte(apu, address);
        if (byte)
            *byte = value;
    } else if (address == GB_NR52) {
        write_power(apu, value & POWER);
    } else if (apu->powered && address < GB_NR52) {
        apu->registers[index] = value;
        if (id < GB_CHANNELS)
            write_channel(apu, id, index % CHANNEL_REGISTERS, value);
    } else if (apu->model == MODEL_DMG && id < GB_CHANNELS && index % CHANNEL_REGISTERS == NRX1) {
        load_length(apu, id, value);
    }
}

static uint8_t read_status(const GbApu *apu) {
    uint8_t status = apu->powered ? POWER | 0x70 : 0x70;
    for (GbChannelId id = 0; id < GB_CHANNELS; id++)
        status |= apu->channels[id].playing << id;
    return status;
}

static uint8_t read_outputs(GbApu *apu, GbChannelId low, GbChannelId high) {
    return gb_apu_channel_output(apu, low) | gb_apu_channel_output(apu, high) << 4;
}

uint8_t gb_apu_read(GbApu *apu, uint64_t now, Output *output, uint16_t address) {
    if (address < GB_NR52)
        return apu->registers[address - GB_NR10] | unreadable[address - GB_NR10];

    gb_apu_catch_up(apu, now, output);
    if (is_wave_ram(address)) {
        const uint8_t *byte = wave_byte(apu, address);
        return byte ? *byte : 0xFF;
    }
    switch (address) {
    case GB_NR52: return read_status(apu);
    case PCM12: return read_outputs(apu, GB_PULSE_1, GB_PULSE_2);
    case PCM34: return read_outputs(apu, GB_WAVE, GB_NOISE);
    default: return 0xFF;
    }
}

void gb_apu_power_on(GbApu *apu, Model model, uint64_t now, uint16_t divider) {
    *apu = (GbApu){.time = now,
                   .ticker.next = now + GB_APU_TICK - divider % GB_APU_TICK,
                   .model = model,
                   .powered = true,
                   .clock_phase = now % 8,
                   .sweep.check_at = GB_APU_NEVER,
                   .mixer.time = GB_APU_NEVER};

    /* The colour boot ROMs fill the wave RAM. A DMG's holds junk, here always the same. */
    for (unsigned i = 0; i < GB_WAVE_BYTES; i++)
        apu->wave.ram[i] = model == MODEL_DMG ? 0x84 + i * 0x9D : i % 2 * 0xFF;

    /* The chime's last note is still playing, though it has faded out. */
    static const uint8_t chime[CHANNEL_REGISTERS] = {0x00, 0x80, 0xF3, 0xC1, 0x87};
    for (unsigned i = 0; i < CHANNEL_REGISTERS; i++)
        gb_apu_write(apu, now, NULL, GB_NR10 + i, chime[i]);
    gb_apu_write(apu, now, NULL, GB_NR50, 0x77);
    gb_apu_write(apu, now, NULL, GB_NR51, 0xF3);
    apu->channels[GB_PULSE_1].envelope.volume = 0;
    apu->channels[GB_PULSE_1].envelope.running = false;
}
