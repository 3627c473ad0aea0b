/* bad-header: a header that the boot ROM rejects, or that contradicts its file. */
#include "cores/gb/checksums.h"
#include "cores/nes/header.h"
#include "harness/rules/families.h"

enum { ASPECT_LOGO, ASPECT_CHECKSUM, ASPECT_SIZE, ASPECT_MISSING_BANKS };
enum { SMALLEST_ROM = 0x8000, NES2_MISC_ROMS = 14 };

typedef struct {
    char message[128];
    const char *help;
} Flaw;

static void explain_flaw(const Cause *cause, Finding *finding) {
    const Flaw *flaw = cause->evidence;
    finding->message = g_strdup(flaw->message);
    finding->help = g_strdup(flaw->help);
}

G_GNUC_PRINTF(4, 5)
static void report(Rules *rules, unsigned aspect, const char *help, const char *format, ...) {
    Flaw flaw = {.help = help};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(flaw.message, sizeof flaw.message, format, arguments);
    va_end(arguments);
    ledger_charge(rules->ledger,
                  &(Offence){RULE_BAD_HEADER,
                             aspect == ASPECT_SIZE ? SEVERITY_WARNING : SEVERITY_ERROR, aspect,
                             .site = &(Site){.has_code = false}, .count = 1,
                             .explain = explain_flaw, EVIDENCE(flaw)});
}

static void check_size(Rules *rules, unsigned aspect, size_t declared, size_t size,
                       const char *help) {
    if (declared != size)
        report(rules, aspect, help, "the header declares %s, but the file has %s",
               text_count(declared, "byte").text, text_number(size).text);
}

/* The logo is a trademark, so it is known here by its digest. A Color checks only its top half. */
static bool has_logo(const uint8_t *rom, Model model) {
    bool whole = model == MODEL_DMG;
    g_autofree char *digest = g_compute_checksum_for_data(
        G_CHECKSUM_MD5, rom + HEADER_LOGO, whole ? HEADER_LOGO_SIZE : HEADER_LOGO_SIZE / 2);
    return strcmp(digest, whole ? "8661ce8a0ebede95e8a131a0aa1717f6"
                                : "8ba73764912c98c8237a862051a2518b") == 0;
}

static void check_game_boy(Rules *rules, const uint8_t *rom, size_t size, size_t excess) {
    static const char *const fix =
        "`rgbfix -v -p 0xFF` writes the logo, the size and the checksums.";
    if (!has_logo(rom, rules->subject.console->model))
        report(rules, ASPECT_LOGO, fix, "the logo at $0104 is wrong, so the boot ROM locks up");

    uint8_t checksum = gb_header_checksum(rom);
    if (checksum != rom[HEADER_CHECKSUM])
        report(rules, ASPECT_CHECKSUM, fix,
               "the header checksum is $%02X instead of $%02X, so the boot ROM locks up",
               rom[HEADER_CHECKSUM], checksum);

    if (!gb_declared_size(rom))
        report(rules, ASPECT_SIZE, fix, "$%02X at $0148 is no ROM size", rom[HEADER_ROM_SIZE]);
    else if (rom[HEADER_TYPE] == 0 && size > SMALLEST_ROM)
        report(rules, ASPECT_SIZE, "Name its mapper in the header, as `rgbfix -m MBC5` does.",
               "the header declares no mapper, but a file of %s needs one",
               text_count(size, "byte").text);
    else
        check_size(rules, ASPECT_SIZE, gb_declared_size(rom), size + excess, fix);
}

/* Whatever trusts the header cannot run a file that is shorter than it says. */
static void check_nes(Rules *rules, const uint8_t *rom, size_t size) {
    NesHeader header = nes_parse_header(rom, size);
    bool is_short = size < header.declared_size;
    if (is_short || !(header.is_nes2 && rom[NES2_MISC_ROMS] & 3))
        check_size(rules, is_short ? ASPECT_MISSING_BANKS : ASPECT_SIZE, header.declared_size, size,
                   "Make the counts of PRG and CHR banks agree with the linker's configuration.");
}

void check_header(Rules *rules, const Rom *rom) {
    if (is_nes(&rules->subject))
        check_nes(rules, rom->bytes, rom->size);
    else
        check_game_boy(rules, rom->bytes, rom->size, rom->excess);
}
