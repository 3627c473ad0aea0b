/* uninitialized: a byte that nothing wrote is used, executed or shown. */
#include "harness/rules/families.h"

enum { OBP0 = 0xFF48 };

static bool is_in_cpu_space(const Subject *subject, Memory memory) {
    if (memory == MEMORY_VRAM || memory == MEMORY_OAM)
        return !is_nes(subject);
    return memory != MEMORY_TILE_RAM && memory != MEMORY_PALETTES;
}

/* A DMG's object palettes are not set at power-on either, but they are registers and not RAM. */
static bool is_register(const JunkFact *junk) {
    return junk->memory == MEMORY_PALETTES && junk->origin.offset >= OBP0;
}

static Severity severity_of(const JunkFact *junk) {
    return junk->effect == JUNK_USED || is_register(junk) ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static char *describe_origin(const Subject *subject, const JunkFact *junk) {
    static const char *const names[MEMORY_COUNT] = {
        [MEMORY_WORK_RAM] = "RAM",
        [MEMORY_HIGH_RAM] = "HRAM",
        [MEMORY_VRAM] = "VRAM",
        [MEMORY_TILE_RAM] = "CHR RAM",
        [MEMORY_OAM] = "OAM",
        [MEMORY_PALETTES] = "palette RAM",
        [MEMORY_CART_RAM] = "cartridge RAM",
        [MEMORY_SAVE] = "save memory",
    };
    if (is_register(junk))
        return g_strdup_printf("OBP%d", junk->origin.offset - OBP0);
    if (!is_in_cpu_space(subject, junk->memory))
        return g_strdup_printf("%s at $%02X", names[junk->memory], junk->origin.offset);
    g_autofree char *place = describe_place(subject->symbols, junk->origin);
    return g_strdup_printf("%s at %s", names[junk->memory], place);
}

static void explain_junk(const Cause *cause, Finding *finding) {
    static const struct {
        const char *effect, *help;
    } wording[] = {
        [JUNK_USED] = {"is used", "Write it first; if it seeds a random number, allow it."},
        [JUNK_EXECUTED] = {"is executed", "Copy the whole routine there before calling it."},
        [JUNK_SHOWN_SPRITE] = {"is shown as a sprite",
                               "Hide every unused sprite before turning sprites on."},
        [JUNK_SHOWN_MAP] = {"is shown through the tile map",
                            "Fill all of the map that can be seen, attributes too."},
        [JUNK_SHOWN_TILE] = {"is shown as a tile's pixels", "Load every tile that is on screen."},
        [JUNK_SHOWN_PALETTE] = {"is shown as a colour", "Set every colour that is on screen."},
    };
    const JunkFact *junk = cause->evidence;
    g_autofree char *origin = describe_origin(cause->subject, junk);
    finding->message =
        g_strdup_printf("%s was never written, and %s", origin, wording[junk->effect].effect);
    if (junk->effect == JUNK_SHOWN_SPRITE && cause->site->has_code && junk->memory != MEMORY_OAM) {
        g_autofree char *sender = describe_place(cause->subject->symbols, cause->site->pc);
        g_ptr_array_add(finding->notes, g_strdup_printf("OAM was last sent by %s", sender));
    }
    finding->help = g_strdup_printf("At power-on, memory holds junk that differs from one console "
                                    "to the next. %s",
                                    wording[junk->effect].help);
}

void check_junk(Rules *rules, const Fact *fact) {
    const JunkFact *junk = &fact->junk;
    bool by_cpu = junk->effect == JUNK_USED || junk->effect == JUNK_EXECUTED;
    Site site;
    if (by_cpu)
        site_capture(&site, fact);
    else
        site = junk->effect == JUNK_SHOWN_SPRITE ? rules->state.oam_sender : (Site){0};
    site.when = fact->when;

    ledger_charge(rules->ledger,
                  &(Offence){RULE_UNINITIALIZED, severity_of(junk), .aspect = junk->effect,
                             .blame = by_cpu ? BLAME_READ : BLAME_VARIABLE, .site = &site,
                             .variable = is_in_cpu_space(&rules->subject, junk->memory)
                                             ? &junk->origin
                                             : NULL,
                             .count = 1, .explain = explain_junk, EVIDENCE(*junk)});
}
