/* Where the program was at some moment, kept as plain data and named only when it is shown. */
#pragma once

#include "harness/symbols/symbols.h"

/* The calls stop at the innermost interrupt, since the code that it put off did not call it. */
typedef struct {
    Moment when;
    Address pc;
    bool has_code; /* false for what only happened, with no instruction to blame */
    bool in_interrupt;
    uint8_t depth;
    struct {
        Address from, to;
    } calls[MAX_CALL_DEPTH]; /* innermost first */
} Site;

void site_capture(Site *site, const Fact *fact);
/* Code that was copied into RAM often has no label there, and is better known by its caller. */
void site_prefer_named_caller(Site *site, const Symbols *symbols);

/* The running routine is at level 0, its caller at 1, and so on up to site_caller_count(). */
unsigned site_caller_count(const Site *site);
Address site_place(const Site *site, unsigned level);
/* Equal for all places in one routine. */
uint64_t site_routine(const Site *site, const Symbols *symbols, unsigned level);
/* Equal for sites that were reached through the same calls. */
uint64_t site_path(const Site *site);

/* Whether the site is in `where`, or was called from it. */
bool site_is_within(const Site *site, const Symbols *symbols, const char *where);

/* Adds the names of its callers, innermost first; an address stands in for a missing name. */
void site_name_callers(const Site *site, const Symbols *symbols, GPtrArray *names);

/* "copy16+2 (00:02F1)", or only the address. Newly allocated. */
char *describe_place(const Symbols *symbols, Address address);

static inline uint32_t address_key(Address address) {
    return (uint32_t)(uint16_t)address.bank << 16 | address.offset;
}

static inline uint64_t mix_key(uint64_t key, uint64_t more) {
    key = (key ^ more) * 0x9E3779B97F4A7C15U;
    return (key ^ key >> 29) + 1;
}
