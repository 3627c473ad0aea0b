/* EMU_printf leaves the formatting to the emulator. The arguments lie side by side as SDCC pushes
 * them: one byte for %h, four for %l, and two for the rest, %c among them. */
#include "harness/trace/bgb_text.h"

typedef struct {
    bool pads_right, pads_with_zeros;
    unsigned width, size;
    char letter;
} Conversion;

/* From after the percent sign; returns the place of the letter. */
static const char *parse_conversion(const char *text, Conversion *conversion) {
    *conversion = (Conversion){.size = 2};
    for (; *text == '-' || *text == '0'; text++)
        *(*text == '-' ? &conversion->pads_right : &conversion->pads_with_zeros) = true;
    for (; g_ascii_isdigit(*text); text++)
        conversion->width = MIN(conversion->width * 10 + (unsigned)(*text - '0'), LONGEST_MESSAGE);
    for (; *text == 'h' || *text == 'l'; text++)
        conversion->size = *text == 'h' ? 1 : 4;
    conversion->letter = *text;
    return text;
}

static char *convert(Core *core, Conversion conversion, uint32_t raw) {
    uint32_t sign = 1U << (8 * conversion.size - 1);
    int zeros = conversion.pads_with_zeros && !conversion.pads_right ? (int)conversion.width : 0;
    switch (conversion.letter) {
    case 'c': return g_strdup_printf("%c", (char)raw);
    case 's': return peek_text(core, BANK_MAPPED, raw, LONGEST_MESSAGE);
    case 'u': return g_strdup_printf("%0*u", zeros, raw);
    case 'd':
    case 'i': return g_strdup_printf("%0*d", zeros, (int32_t)((raw ^ sign) - sign));
    /* With every digit, as GBDK's own printf writes it, unless a width is given. */
    default:
        return g_strdup_printf("%0*X", conversion.width ? zeros : 2 * (int)conversion.size, raw);
    }
}

void gbdk_printf(Core *core, const char *format, uint16_t arguments, GString *out) {
    for (; *format && out->len < LONGEST_MESSAGE; format++) {
        Conversion conversion = {0};
        const char *letter = *format == '%' ? parse_conversion(format + 1, &conversion) : NULL;
        if (!conversion.letter || !strchr("csudixXp", conversion.letter)) {
            g_string_append_c(out, *format);
            format += g_str_has_prefix(format, "%%");
            continue;
        }
        uint32_t raw = 0;
        for (unsigned i = 0; i < conversion.size; i++)
            raw |= (uint32_t)peek_byte(core, BANK_MAPPED, arguments++) << 8 * i;
        g_autofree char *text = convert(core, conversion, raw);
        int width = (int)conversion.width;
        g_string_append_printf(out, "%*s", conversion.pads_right ? -width : width, text);
        format = letter;
    }
}
