#include "harness/explore/novelty.h"

#include <math.h>
#include <string.h>

/* Districts share one hashed table of counts, which is emptied before it is so full as to hide
 * much.
 */
enum { SIGHT_BITS = 24, MAX_SIGHTS = 1 << (SIGHT_BITS - 2), STATE_VALUES = 24, FEW_LEGS = 64 };

typedef struct {
    uint8_t seen[256 / 8];
    uint32_t values;
    uint32_t changes; /* in legs that began with other buttons */
} Record;

struct Novelty {
    Record *records; /* with a blank at each end, so that every variable has two neighbours */
    Record *variables;
    uint32_t legs; /* of that kind */
    uint8_t *sightings;
    uint32_t sights;
};

Novelty *novelty_new(size_t variable_count) {
    Novelty *novelty = g_new0(Novelty, 1);
    novelty->records = g_new0(Record, variable_count + 2);
    novelty->variables = novelty->records + 1;
    novelty->sightings = g_malloc0(1 << SIGHT_BITS);
    return novelty;
}

void novelty_free(Novelty *novelty) {
    g_free(novelty->records);
    g_free(novelty->sightings);
    g_free(novelty);
}

/* Frame counters, dice and copies of the pad change with any input, and so tell nothing. */
static bool is_restless(const Novelty *novelty, const Record *variable) {
    return variable->changes > (novelty->legs + FEW_LEGS) / 4 * 3;
}

double novelty_significance(const Novelty *novelty, int variable) {
    const Record *record = &novelty->variables[variable];
    return record->values <= STATE_VALUES && !is_restless(novelty, record)
               ? 1 / sqrt(record->values)
               : 0;
}

double novelty_rarity(const Novelty *novelty, uint32_t sight) {
    return 1.0 / MAX(novelty->sightings[sight], 1);
}

/* Sixteen positions are as one. */
static unsigned blurred(const Novelty *novelty, const Record *variable, unsigned value) {
    return is_restless(novelty, variable) ? 0 : value | (variable->values > STATE_VALUES ? 0xF : 0);
}

/* X and Y, or the halves of a word, tend to lie side by side, so a value is seen with each of its
 * neighbours. */
static void add_to_district(Novelty *novelty, guint district, const NewValue *change, News *news) {
    const Record *variable = &novelty->variables[change->variable];
    unsigned own = blurred(novelty, variable, change->value);
    for (unsigned side = 0; side < 2; side++) {
        unsigned other =
            blurred(novelty, side ? variable + 1 : variable - 1, change->neighbours[side]);
        uint64_t pair = (uint64_t)(change->variable + side) << 16 |
                        (side ? own << 8 | other : other << 8 | own);
        uint32_t sight =
            (uint32_t)(((uint64_t)district << 40 | pair) * 0x9E3779B97F4A7C15 >> (64 - SIGHT_BITS));
        uint8_t *count = &novelty->sightings[sight];
        if (*count == 0) {
            news->is_new_to_district = true;
            news->sight = sight;
            novelty->sights++;
        }
        *count += *count < UINT8_MAX;
    }
}

/* Returns whether it is new. */
static bool add_value(Record *variable, uint8_t value) {
    uint8_t bit = 1 << value % 8;
    bool is_new = !(variable->seen[value / 8] & bit);
    variable->seen[value / 8] |= bit;
    variable->values += is_new;
    return is_new;
}

News novelty_add(Novelty *novelty, guint district, bool buttons_changed, const NewValue *values,
                 size_t count) {
    News news = {.variable = NO_VARIABLE};
    novelty->legs += buttons_changed;
    for (size_t i = 0; i < count; i++) {
        Record *variable = &novelty->variables[values[i].variable];
        variable->changes += buttons_changed;
        bool is_new = add_value(variable, values[i].value);
        if (is_restless(novelty, variable))
            continue;
        if (is_new && (news.variable == NO_VARIABLE ||
                       variable->values < novelty->variables[news.variable].values))
            news.variable = (int)values[i].variable;
        add_to_district(novelty, district, &values[i], &news);
    }
    if (novelty->sights > MAX_SIGHTS) {
        memset(novelty->sightings, 0, 1 << SIGHT_BITS);
        novelty->sights = 0;
    }
    return news;
}
