/* uninitialized: a byte that nothing wrote is used, executed or shown. */
#include "harness/rules/families.h"

enum { OBP0 = 0xFF48 };
enum { FIRST_PICTURES = 8 };
enum { LONGEST_LULL = 1000 }; /* in cycles, between two junk bytes of one stretch of code */

static bool is_in_cpu_space(const Subject *subject, Memory memory) {
    if (memory == MEMORY_VRAM || memory == MEMORY_OAM)
        return !is_nes(subject);
    return memory != MEMORY_TILE_RAM && memory != MEMORY_PALETTES;
}

/* A DMG's object palettes are not set at power-on either, but they are registers and not RAM. */
static bool is_register(const JunkFact *junk) {
    return junk->memory == MEMORY_PALETTES && junk->origin.offset >= OBP0;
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
        return g_strdup_printf("%s at $%0*X", names[junk->memory],
                               junk->memory == MEMORY_TILE_RAM ? 4 : 2, junk->origin.offset);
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
    if (junk->effect >= JUNK_SHOWN_SPRITE && finding->severity == SEVERITY_WARNING &&
        !is_register(junk))
        g_ptr_array_add(finding->notes, g_strdup("only for one frame, as the picture came up"));
    if (junk->effect == JUNK_SHOWN_SPRITE && cause->site->has_code && junk->memory != MEMORY_OAM) {
        g_autofree char *sender = describe_place(cause->subject->symbols, cause->site->pc);
        g_ptr_array_add(finding->notes, g_strdup_printf("OAM was last sent by %s", sender));
    }
    finding->help = g_strdup_printf("At power-on, memory holds junk that differs from one console "
                                    "to the next. %s",
                                    wording[junk->effect].help);
}

static void charge(Rules *rules, const JunkFact *junk, const Site *site, Severity severity,
                   unsigned count) {
    bool has_address = is_in_cpu_space(&rules->subject, junk->memory);
    ledger_charge(rules->ledger,
                  &(Offence){RULE_UNINITIALIZED, severity, junk->effect,
                             junk->effect < JUNK_SHOWN_SPRITE ? BLAME_READ : BLAME_VARIABLE, site,
                             .variable = has_address ? &junk->origin : NULL, .count = count,
                             .explain = explain_junk, EVIDENCE(*junk)});
}

/* Junk code wanders and uses more junk, all of which is one fault with the byte where it began. */
static void check_junk_in_cpu(Rules *rules, const Fact *fact) {
    JunkCode *code = &rules->state.junk_code;
    bool wandering = code->site.has_code && fact->when.cycle - code->last_cycle < LONGEST_LULL;
    if (fact->junk.effect == JUNK_EXECUTED) {
        if (!wandering) {
            code->first = fact->junk;
            site_capture(&code->site, fact);
        }
        code->last_cycle = fact->when.cycle;
        charge(rules, &code->first, &code->site, SEVERITY_ERROR, 1);
    } else if (!wandering) {
        Site site;
        site_capture(&site, fact);
        charge(rules, &fact->junk, &site, SEVERITY_WARNING, 1);
    }
}

/* Many games turn the picture on one frame before they first fill it. */
static void check_junk_on_screen(Rules *rules, const Fact *fact) {
    const JunkFact *junk = &fact->junk;
    Site site = junk->effect == JUNK_SHOWN_SPRITE ? rules->state.oam_sender : (Site){0};
    site.when = fact->when;
    JunkGlimpse *glimpse = &rules->state.glimpses[junk->effect];
    if (is_register(junk)) {
        charge(rules, junk, &site, SEVERITY_WARNING, 1);
    } else if (glimpse->frames == 0 && rules->state.pictures < FIRST_PICTURES) {
        *glimpse = (JunkGlimpse){1, fact->when};
        charge(rules, junk, &site, SEVERITY_WARNING, 1);
    } else if (glimpse->frames++ == 1 && fact->when.frame == glimpse->first.frame + 1) {
        site.when = glimpse->first;
        charge(rules, junk, &site, SEVERITY_ERROR, 2);
    } else {
        charge(rules, junk, &site, SEVERITY_ERROR, 1);
    }
}

void check_junk(Rules *rules, const Fact *fact) {
    (fact->junk.effect < JUNK_SHOWN_SPRITE ? check_junk_in_cpu : check_junk_on_screen)(rules, fact);
}
