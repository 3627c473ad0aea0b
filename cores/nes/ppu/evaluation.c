/* Searches OAM for the sprites of the next line, with the hardware's faults. */
#include "cores/nes/ppu/parts.h"

#include <string.h>

static bool is_in_range(const Nes *nes, unsigned line, uint8_t y) {
    return line - y < sprite_height(&nes->state.ppu);
}

void nes_index_sprites(Nes *nes) {
    /* Each sprite is noted where it begins and ends, and the lines are then summed. */
    uint64_t edges[SCREEN_HEIGHT + 16] = {0};
    int8_t steps[SCREEN_HEIGHT + 16] = {0};
    unsigned height = sprite_height(&nes->state.ppu);
    for (unsigned slot = 0; slot < MAX_SPRITES; slot++) {
        unsigned y = nes->state.ram[OAM_START + 4 * slot];
        if (y >= SCREEN_HEIGHT)
            continue;
        edges[y] ^= (uint64_t)1 << slot;
        edges[y + height] ^= (uint64_t)1 << slot;
        steps[y]++;
        steps[y + height]--;
    }
    uint64_t slots = 0;
    uint8_t count = 0;
    for (unsigned line = 0; line < SCREEN_HEIGHT; line++) {
        nes->video.sprites_in_range[line] = slots ^= edges[line];
        nes->video.sprite_count[line] = count += steps[line];
    }
    nes->video.has_sprite_lines = true;
}

/* With eight sprites found, a miss steps to the next byte as well as to the next sprite. */
static unsigned diagonally_next(unsigned address) {
    return ((address + 4) & ~3U) | ((address + 1) & 3);
}

bool nes_line_overflows(const Nes *nes, unsigned line) {
    if (nes->video.sprite_count[line] < SPRITES_PER_LINE)
        return false;
    uint64_t slots = nes->video.sprites_in_range[line];
    for (unsigned found = 1; found < SPRITES_PER_LINE; found++)
        slots &= slots - 1;
    for (unsigned address = 4 * (__builtin_ctzll(slots) + 1U); address < OAM_SIZE;
         address = diagonally_next(address))
        if (is_in_range(nes, line, nes->state.ram[OAM_START + address]))
            return true;
    return false;
}

/* Judges the byte in the buffer, and returns the next address in OAM, which may be past its end. */
static unsigned judge_byte(Nes *nes, bool in_range) {
    NesPpu *ppu = &nes->state.ppu;
    Evaluation *evaluation = &ppu->evaluation;
    unsigned address = ppu->oam_address;
    if (evaluation->finished || (!evaluation->bytes_left && !in_range))
        return evaluation->full && !evaluation->finished ? diagonally_next(address)
                                                         : (address + 4) & ~3U;
    evaluation->bytes_left = (evaluation->bytes_left + 3) % 4;
    if (evaluation->full) {
        ppu->status |= STATUS_OVERFLOW;
        evaluation->finished = !evaluation->bytes_left;
    } else {
        evaluation->found_address = (evaluation->found_address + 1) % sizeof evaluation->found;
        evaluation->full = evaluation->found_address == 0;
    }
    /* A sprite's X is compared like a Y, and a miss brings the address back into step. */
    return evaluation->bytes_left || in_range ? address + 1 : (address + 1) & ~3U;
}

static void search_on_dot(Nes *nes, unsigned dot) {
    NesPpu *ppu = &nes->state.ppu;
    Evaluation *evaluation = &ppu->evaluation;
    if (dot % 2) {
        evaluation->buffer = nes->state.ram[OAM_START + ppu->oam_address];
        if (dot == DOT_EVALUATION)
            evaluation->found_address = 0;
        return;
    }
    bool in_range = is_in_range(nes, ppu->line, evaluation->buffer);
    if (dot == DOT_EVALUATION + 1)
        evaluation->found_zero = in_range;
    if (evaluation->full || evaluation->finished)
        evaluation->buffer = evaluation->found[evaluation->found_address];
    else
        evaluation->found[evaluation->found_address] = evaluation->buffer;
    unsigned next = judge_byte(nes, in_range);
    evaluation->finished |= next >= OAM_SIZE;
    ppu->oam_address = (uint8_t)next;
}

void nes_evaluate_until(Nes *nes, unsigned to) {
    NesPpu *ppu = &nes->state.ppu;
    Evaluation *evaluation = &ppu->evaluation;
    unsigned dot = later(evaluation->dot, 1);
    for (; dot < to && dot < DOT_EVALUATION; dot++) {
        evaluation->buffer = 0xFF;
        if (dot % 2 == 0)
            evaluation->found[dot / 2 - 1] = 0xFF;
        evaluation->found_address = dot / 2 % sizeof evaluation->found;
    }
    for (; dot < to && dot < DOT_SPRITE_FETCH && ppu->line < SCREEN_HEIGHT; dot++)
        search_on_dot(nes, dot);
    evaluation->dot = (uint16_t)later(evaluation->dot, to);
}

bool nes_evaluation_is_plain(const Nes *nes) {
    const NesPpu *ppu = &nes->state.ppu;
    return (ppu->dot == 0 || ppu->evaluation.dot == 0) && ppu->oam_address == 0;
}

void nes_finish_evaluation(Nes *nes) {
    NesPpu *ppu = &nes->state.ppu;
    Evaluation *evaluation = &ppu->evaluation;
    if (!nes_evaluation_is_plain(nes)) {
        nes_evaluate_until(nes, DOT_SPRITE_FETCH);
        return;
    }
    evaluation->dot = DOT_SPRITE_FETCH;
    memset(evaluation->found, 0xFF, sizeof evaluation->found);
    if (ppu->line >= SCREEN_HEIGHT)
        return;

    index_sprites(nes);
    const uint8_t *oam = &nes->state.ram[OAM_START];
    const uint64_t in_range = nes->video.sprites_in_range[ppu->line];
    unsigned count = 0;
    for (uint64_t slots = in_range; slots && count < SPRITES_PER_LINE; slots &= slots - 1)
        memcpy(&evaluation->found[4 * count++], &oam[4 * __builtin_ctzll(slots)], 4);
    /* Each Y is copied before it is judged, so the last one stays behind. */
    if (count < SPRITES_PER_LINE && !(in_range >> (MAX_SPRITES - 1)))
        evaluation->found[4 * count] = oam[OAM_SIZE - 4];
    evaluation->found_zero = in_range & 1;
    if (!(ppu->status & STATUS_OVERFLOW) && nes_line_overflows(nes, ppu->line))
        ppu->status |= STATUS_OVERFLOW;
}
