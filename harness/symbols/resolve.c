/* From what a user writes to addresses. */
#include "harness/support/text.h"
#include "harness/symbols/formats.h"

/* "name+3", "actors[2].x" or "01:4000", taken apart. */
typedef struct {
    GPtrArray *labels; /* NULL for a plain address */
    Address address;
    int distance;
    uint32_t size; /* of the part that is meant; 0 for all that the labels cover */
    const Type *type;
    Storage storage;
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

/* As written; else as a C compiler or GB Studio spells it; else without the scopes around it. */
static GPtrArray *labels_named(const Symbols *symbols, const char *name) {
    g_autofree char *c_name = g_strconcat("_", name, NULL);
    g_autofree char *capitals = g_ascii_strup(name, -1);
    g_autofree char *studio_name = g_strconcat("VAR_", capitals, NULL);
    const char *spellings[] = {name, c_name, studio_name};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        GPtrArray *labels = g_hash_table_lookup(symbols->by_name, spellings[i]);
        if (labels)
            return g_ptr_array_ref(labels);
    }

    g_autofree char *scoped = g_strconcat("::", name, NULL);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t i = 0; i < symbols->labels->len; i++) {
        Label *label = &g_array_index(symbols->labels, Label, i);
        if (g_str_has_suffix(label->name, scoped))
            g_ptr_array_add(labels, label);
    }
    return labels->len ? g_steal_pointer(&labels) : NULL;
}

static const char *nearest_name(const Symbols *symbols, const char *name) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < symbols->aliases->len; i++)
        g_ptr_array_add(names, (char *)g_array_index(symbols->aliases, Alias, i).name);
    for (size_t i = 0; i < symbols->labels->len; i++) {
        const char *known = g_array_index(symbols->labels, Label, i).name;
        const char *scope = g_strrstr(known, "::");
        if (scope && !strstr(name, "::"))
            known = scope + 2;
        else if (g_str_has_prefix(known, "VAR_") && g_ascii_strncasecmp(name, "VAR", 3) != 0)
            known += strlen("VAR_");
        g_ptr_array_add(names, (char *)known + (known[0] == '_' && name[0] != '_'));
    }
    g_ptr_array_add(names, NULL);
    return text_nearest(name, (const char *const *)names->pdata);
}

static bool fail_on_name(const Symbols *symbols, const char *name, GError **error) {
    if (!error)
        return false;
    g_autofree char *shortened =
        g_strdup_printf("_%.*s", (int)symbols->names_cut_at - 1, name + (name[0] == '_'));
    if (symbols->names_cut_at && g_hash_table_contains(symbols->by_name, shortened))
        return fail(error,
                    "unknown symbol '%s' in %s, which cuts names short; write '%s', or link with "
                    "-Wl-j for a .noi file",
                    name, symbols->path, shortened);
    const char *closest = nearest_name(symbols, name);
    if (closest)
        return fail(error, "unknown symbol '%s'%s%s; did you mean '%s'?", name,
                    symbols->path ? " in " : "", symbols->path ? symbols->path : "", closest);
    if (!symbols->path)
        return fail(error,
                    "unknown symbol '%s': there is no %s beside the ROM; make one, name it with "
                    "--symbols, or give an address such as $0300",
                    name, symbol_files_wanted(symbols->family));
    return fail(error,
                "unknown symbol '%s' in %s; give one of its labels, or an address such as "
                "$0300",
                name, symbols->path);
}

static bool step_to_element(Reference *reference, const char *digits, const char *owner,
                            GError **error) {
    const Type *array = reference->type;
    if (!array->element)
        return fail(error, "'%s' is not an array", owner);
    uint32_t last = array->size / array->element->size - 1;
    guint64 index = 0;
    if (!parse_number(digits, 10, last, &index))
        return fail(error, "'%s' has the elements 0 to %u, and no [%s]", owner, last, digits);
    reference->type = array->element;
    reference->distance += (int)(index * array->element->size);
    return true;
}

static bool step_to_field(Reference *reference, const char *name, const char *owner,
                          GError **error) {
    const GArray *fields = reference->type->fields;
    if (!fields || !fields->len)
        return fail(error, "'%s' is not a structure, so it has no field '%s'", owner, name);
    g_autofree const char **names = g_new0(const char *, fields->len + 1);
    for (size_t i = 0; i < fields->len; i++) {
        const Field *field = &g_array_index(fields, Field, i);
        names[i] = field->name;
        if (g_str_equal(field->name, name)) {
            reference->type = field->type;
            reference->distance += (int)field->offset;
            return true;
        }
    }
    fail_unknown(error, "field", name, names);
    g_prefix_error(error, "%s: ", owner);
    return false;
}

/* Follows the "[2].x" that begins at `step`, within `text`. */
static bool follow_path(const Symbols *symbols, Reference *reference, const char *text,
                        const char *step, GError **error) {
    while (*step) {
        g_autofree char *owner = g_strndup(text, (size_t)(step - text));
        if (!reference->type)
            return fail(
                error, "'%s': the symbols give no type for '%s' (%s); count bytes, as in %s+2",
                text, owner,
                symbols->types->len ? "SDCC writes none for assembly, nor always for const data"
                                    : "types come from the .cdb file of sdcc --debug",
                owner);
        bool is_index = *step == '[';
        size_t length = strcspn(step + 1, is_index ? "]" : ".[");
        if (is_index ? !step[1 + length] : *step != '.')
            return fail(error, "'%s' is not a place: write it as in actors[2].x", text);
        g_autofree char *word = g_strndup(step + 1, length);
        if (!(is_index ? step_to_element : step_to_field)(reference, g_strstrip(word), owner,
                                                          error))
            return false;
        reference->size = reference->type->size;
        step += 1 + length + is_index;
    }
    return true;
}

static bool parse_reference(const Symbols *symbols, const char *where, bool with_aliases,
                            Reference *reference, GError **error);

static const Alias *alias_named(const Symbols *symbols, const char *name) {
    for (size_t i = symbols->aliases->len; i-- > 0;)
        if (g_str_equal(g_array_index(symbols->aliases, Alias, i).name, name))
            return &g_array_index(symbols->aliases, Alias, i);
    return NULL;
}

static bool follow_alias(const Symbols *symbols, const Alias *alias, Reference *reference,
                         GError **error) {
    if (!parse_reference(symbols, alias->where, false, reference, error)) {
        g_prefix_error(error, "the alias '%s': ", alias->name);
        return false;
    }
    if (alias->storage.size) {
        reference->storage =
            (Storage){.size = alias->storage.size, .is_signed = reference->storage.is_signed};
        reference->size = alias->storage.size;
    }
    if (alias->sets_sign) {
        reference->storage.size = MAX(reference->storage.size, 1);
        reference->storage.is_signed = alias->storage.is_signed;
    }
    return true;
}

/* An array reads as its first element. */
static Storage storage_of(const Type *type) {
    while (type && type->element)
        type = type->element;
    return type ? type->storage : (Storage){0};
}

/* A label may have dots of its own, as in "main.loop", so the whole is tried before its head. */
static bool parse_name(const Symbols *symbols, const char *text, bool with_aliases,
                       Reference *reference, GError **error) {
    size_t lengths[] = {strlen(text), strcspn(text, ".[")};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *name = g_strndup(text, lengths[i]);
        const Alias *alias = with_aliases ? alias_named(symbols, name) : NULL;
        if (alias && !follow_alias(symbols, alias, reference, error))
            return false;
        if (alias && !text[lengths[i]])
            return true;
        if (!alias && !(reference->labels = labels_named(symbols, name)))
            continue;
        if (!alias)
            reference->type = ((const Label *)reference->labels->pdata[0])->type;
        /* Where there are no types, "main.lop" is a misspelt label. */
        if (!reference->type && text[lengths[i]] == '.' && nearest_name(symbols, text) &&
            strchr(nearest_name(symbols, text), '.'))
            return fail_on_name(symbols, text, error);
        if (!follow_path(symbols, reference, text, text + lengths[i], error))
            return false;
        reference->storage = storage_of(reference->type);
        return true;
    }
    g_autofree char *name = g_strndup(text, strcspn(text, symbols->types->len ? ".[" : "["));
    return fail_on_name(symbols, name, error);
}

static bool parse_reference(const Symbols *symbols, const char *where, bool with_aliases,
                            Reference *reference, GError **error) {
    if (strstr(where, "->"))
        return fail(error, "'%s': pointers are not followed; read the pointer, then that address",
                    where);
    g_autofree char *name = g_strdup(where);
    const char *bracket = strrchr(name, ']');
    char *sign = strpbrk(bracket ? bracket : name, "+-");
    int distance = 0;
    if (sign) {
        guint64 bytes = 0;
        if (!parse_number(g_strstrip(sign + 1), 10, UINT16_MAX, &bytes))
            return fail(error, "'%s' is not a place: write a symbol, symbol+3, $0300 or 01:4000",
                        where);
        distance = *sign == '-' ? -(int)bytes : (int)bytes;
        *sign = '\0';
    }
    if (!parse_address(g_strstrip(name), &reference->address)) {
        if (name[0] == '$' || g_ascii_isdigit(name[0]))
            return fail(error, "'%s' is not an address: write $0300 or 01:4000, up to $FFFF",
                        where);
        if (!parse_name(symbols, name, with_aliases, reference, error))
            return false;
    }
    /* Who counts bytes means a byte. */
    if (sign) {
        reference->distance += distance;
        reference->size = distance ? 1 : reference->size;
        reference->type = NULL;
        reference->storage = (Storage){0};
    }
    return true;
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

bool symbols_variable(const Symbols *symbols, const char *where, Variable *variable,
                      GError **error) {
    g_auto(Reference) reference = {0};
    if (!parse_reference(symbols, where, true, &reference, error))
        return false;
    if (reference.labels && !one_address(reference.labels, &reference.address, error))
        return false;
    int offset = reference.address.offset + reference.distance;
    if (offset < 0 || offset > UINT16_MAX)
        return fail(error, "'%s' lies outside $0000-$FFFF", where);
    *variable = (Variable){{reference.address.bank, (uint16_t)offset}, reference.storage};
    return true;
}

bool symbols_resolve(const Symbols *symbols, const char *where, Address *address, GError **error) {
    Variable variable;
    if (!symbols_variable(symbols, where, &variable, error))
        return false;
    *address = variable.address;
    return true;
}

bool symbols_know(const Symbols *symbols, const char *where, GError **error) {
    g_auto(Reference) reference = {0};
    return parse_reference(symbols, where, true, &reference, error);
}

static bool holds(const Symbols *symbols, const Reference *reference, Address start,
                  uint32_t whole_size, Address address) {
    start.offset = (uint16_t)(start.offset + reference->distance);
    return symbols_span_holds(symbols, start, reference->size ? reference->size : whole_size,
                              address);
}

bool symbols_cover(const Symbols *symbols, const char *where, Address address) {
    g_auto(Reference) reference = {0};
    if (!parse_reference(symbols, where, true, &reference, NULL))
        return false;
    if (!reference.labels)
        return holds(symbols, &reference, reference.address, 1, address);
    for (size_t i = 0; i < reference.labels->len; i++) {
        const Label *label = reference.labels->pdata[i];
        if (holds(symbols, &reference, label->address, (uint32_t)(label->end - label->start),
                  address))
            return true;
    }
    return false;
}
