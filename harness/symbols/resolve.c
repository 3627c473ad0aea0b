/* From what a user writes to addresses. */
#include "harness/support/text.h"
#include "harness/symbols/table.h"

/* "name+3" or "01:4000", taken apart. */
typedef struct {
    GPtrArray *labels; /* NULL for a plain address */
    Address address;
    int distance;
} Reference;

static void reference_clear(Reference *reference) {
    g_clear_pointer(&reference->labels, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reference, reference_clear)

static const char *after_hex_prefix(const char *text) {
    if (text[0] == '$')
        return text + 1;
    return g_ascii_strncasecmp(text, "0x", 2) == 0 ? text + 2 : text;
}

static bool parse_number(const char *text, unsigned plain_base, guint64 limit, guint64 *value) {
    const char *digits = after_hex_prefix(text);
    return parse_digits(digits, digits == text ? plain_base : 16, limit, value);
}

static bool parse_address(const char *text, Address *address) {
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    guint64 bank = 0;
    guint64 offset = 0;
    if (!parts[0])
        return false;
    if (parts[1] && !parse_number(parts[0], 16, INT16_MAX, &bank))
        return false;
    /* Without a bank or a prefix, "1234" might be decimal and "face" a name. */
    if (!parts[1] && after_hex_prefix(text) == text)
        return false;
    if (!parse_number(parts[1] ? parts[1] : text, 16, UINT16_MAX, &offset))
        return false;
    *address = (Address){(int16_t)(parts[1] ? (int)bank : BANK_MAPPED), (uint16_t)offset};
    return true;
}

/* As written; else as a C compiler spells it; else without the scopes around it. */
static GPtrArray *labels_named(const Symbols *symbols, const char *name) {
    g_autofree char *c_name = g_strconcat("_", name, NULL);
    GPtrArray *labels = g_hash_table_lookup(symbols->by_name, name);
    if (labels || (labels = g_hash_table_lookup(symbols->by_name, c_name)))
        return g_ptr_array_ref(labels);

    g_autofree char *scoped = g_strconcat("::", name, NULL);
    labels = g_ptr_array_new();
    for (size_t i = 0; i < symbols->labels->len; i++) {
        Label *label = &g_array_index(symbols->labels, Label, i);
        if (g_str_has_suffix(label->name, scoped))
            g_ptr_array_add(labels, label);
    }
    return labels;
}

static bool fail_on_name(const Symbols *symbols, const char *name, GError **error) {
    if (!symbols->path)
        return fail(error,
                    "unknown symbol '%s': there is no %s beside the ROM; make one, name it with "
                    "--symbols, or give an address such as $0300",
                    name,
                    symbols->family == FAMILY_NES ? ".dbg file (ld65 --dbgfile)"
                                                  : ".sym file (rgblink -n)");
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(symbols->by_name, NULL);
    const char *closest = text_nearest(name, names);
    if (closest)
        return fail(error, "unknown symbol '%s' in %s; did you mean '%s'?", name, symbols->path,
                    closest);
    return fail(error,
                "unknown symbol '%s' in %s; give one of its labels, or an address such as "
                "$0300",
                name, symbols->path);
}

static bool parse_reference(const Symbols *symbols, const char *where, Reference *reference,
                            GError **error) {
    g_autofree char *name = g_strdup(where);
    char *sign = strpbrk(name, "+-");
    if (sign) {
        guint64 distance = 0;
        if (!parse_number(g_strstrip(sign + 1), 10, UINT16_MAX, &distance))
            return fail(error, "'%s' is not a place: write a symbol, symbol+3, $0300 or 01:4000",
                        where);
        reference->distance = *sign == '-' ? -(int)distance : (int)distance;
        *sign = '\0';
    }
    if (parse_address(g_strstrip(name), &reference->address))
        return true;
    if (name[0] == '$' || g_ascii_isdigit(name[0]))
        return fail(error, "'%s' is not an address: write $0300 or 01:4000, up to $FFFF", where);
    reference->labels = labels_named(symbols, name);
    return reference->labels->len > 0 || fail_on_name(symbols, name, error);
}

/* A routine that is repeated in several banks is at one address, in whichever bank. */
static bool one_address(const GPtrArray *labels, Address *address, GError **error) {
    const Label *first = labels->pdata[0];
    *address = first->address;
    for (size_t i = 1; i < labels->len; i++) {
        const Label *other = labels->pdata[i];
        if (other->address.offset != first->address.offset)
            return fail(error,
                        "there is both %s at %s and %s at %s; give the address that you mean",
                        first->name, address_text(first->address).text, other->name,
                        address_text(other->address).text);
        if (other->address.bank != first->address.bank)
            address->bank = BANK_MAPPED;
    }
    return true;
}

bool symbols_resolve(const Symbols *symbols, const char *where, Address *address, GError **error) {
    g_auto(Reference) reference = {0};
    if (!parse_reference(symbols, where, &reference, error))
        return false;
    if (reference.labels && !one_address(reference.labels, &reference.address, error))
        return false;
    int offset = reference.address.offset + reference.distance;
    if (offset < 0 || offset > UINT16_MAX)
        return fail(error, "'%s' lies outside $0000-$FFFF", where);
    *address = (Address){reference.address.bank, (uint16_t)offset};
    return true;
}

bool symbols_know(const Symbols *symbols, const char *where, GError **error) {
    g_auto(Reference) reference = {0};
    return parse_reference(symbols, where, &reference, error);
}

static bool holds(const Symbols *symbols, Address start, int distance, uint32_t size,
                  Address address) {
    start.offset = (uint16_t)(start.offset + distance);
    return symbols_span_holds(symbols, start, distance ? 1 : size, address);
}

bool symbols_cover(const Symbols *symbols, const char *where, Address address) {
    g_auto(Reference) reference = {0};
    if (!parse_reference(symbols, where, &reference, NULL))
        return false;
    if (!reference.labels)
        return holds(symbols, reference.address, reference.distance, 1, address);
    for (size_t i = 0; i < reference.labels->len; i++) {
        const Label *label = reference.labels->pdata[i];
        if (holds(symbols, label->address, reference.distance,
                  (uint32_t)(label->end - label->start), address))
            return true;
    }
    return false;
}
