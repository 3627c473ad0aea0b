#include "cores/gb/apu/internal.h"

_Static_assert(GB_APU_TICK *GB_DOT_LENGTH / SYNTH_SAMPLE + 1 < SYNTH_SPAN,
               "the synth holds the samples between two ticks");

/* A DAC's output falls by one unit for each digital step. At this size of unit, four channels
 * swinging together at full volume stay within 16 bits. */
static const float unit = 64;
static const float dac_middle = 7.5F;

static float gain(const GbApu *apu, GbChannelId id, int side) {
    int shift = side == 0 ? 4 : 0;
    int volume = (apu->registers[GB_NR50 - GB_NR10] >> shift & 7) + 1;
    bool panned = apu->registers[GB_NR51 - GB_NR10] >> shift >> id & 1;
    /* The AGB mixes digitally: it has no DACs to switch off, and turns the wave upside down. */
    bool digital = apu->model == MODEL_AGB;
    if (!panned || !(digital || apu->channels[id].dac_on))
        return 0;
    return (float)volume * (digital && id == GB_WAVE ? unit : -unit);
}

static float level(const GbVoice *voice, int side) {
    return ((float)voice->digital - dac_middle) * voice->gain[side];
}

static void play_waveform(const GbApu *apu, GbChannelId id, uint64_t until, GbVoice *voice) {
    uint8_t volume = apu->channels[id].envelope.volume;
    if (id == GB_WAVE)
        gb_wave_play(apu->wave, until, voice);
    else if (id == GB_NOISE && volume != 0)
        gb_noise_play(apu->noise, volume, until, voice);
    else if (volume != 0)
        gb_pulse_play(apu->pulses[id], volume, until, voice);
}

static void mix_channel(GbApu *apu, GbChannelId id, uint64_t origin, uint64_t until) {
    GbMixer *mixer = &apu->mixer;
    float *levels = mixer->levels[id];
    GbVoice voice = {.synth = &mixer->synth,
                     .origin = origin,
                     .gain = {gain(apu, id, 0), gain(apu, id, 1)},
                     .digital = gb_apu_channel_output(apu, id)};

    /* A change of setting is heard as a step; one made while nobody listened is not. */
    float left = level(&voice, 0) - levels[0];
    float right = level(&voice, 1) - levels[1];
    if (mixer->time == apu->time && (left != 0 || right != 0))
        synth_step(voice.synth, (uint32_t)(apu->time * GB_DOT_LENGTH - origin), left, right);

    if (apu->channels[id].playing && (voice.gain[0] != 0 || voice.gain[1] != 0))
        play_waveform(apu, id, until, &voice);
    levels[0] = level(&voice, 0);
    levels[1] = level(&voice, 1);
}

void gb_apu_mix(GbApu *apu, uint64_t until, Output *output) {
    uint64_t origin = apu->time * GB_DOT_LENGTH / SYNTH_SAMPLE * SYNTH_SAMPLE;
    for (GbChannelId id = 0; id < GB_CHANNELS; id++)
        mix_channel(apu, id, origin, until);
    synth_emit(&apu->mixer.synth, (until * GB_DOT_LENGTH - origin) / SYNTH_SAMPLE, output);
    apu->mixer.time = until;
}
