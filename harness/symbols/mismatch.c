/* No symbol file carries a checksum of its ROM, and dates do not survive a checkout. But a label
 * of the right build never lies inside an instruction, so we follow the code and look. */
#include "harness/symbols/mismatch.h"

#include "harness/symbols/code_walk.h"

enum { LABELLED = 1 << 6, LINE_BEGINS = 1 << 7 }; /* beside the CodeMarks */

static const Label *label_at(const Symbols *symbols, size_t index) {
    return &g_array_index(symbols->labels, Label, index);
}

static char *find_missing_bank(const Symbols *symbols) {
    for (size_t i = 0; i < symbols->labels->len; i++) {
        const Label *label = label_at(symbols, i);
        if (label->kind == LABEL_GLOBAL && is_in_rom(symbols, label->address) &&
            label->address.bank > 1 &&
            (size_t)label->address.bank * symbols->bank_size >= symbols->program_size)
            return g_strdup_printf("it puts %s in bank %d, which the ROM does not have",
                                   label->name, label->address.bank);
    }
    return NULL;
}

static void mark(const Symbols *symbols, CodeMap *map, Address address, unsigned flag) {
    size_t index = (size_t)address.offset - map->start;
    if (address.offset < map->start || index >= map->size)
        return;
    size_t bank = (size_t)(map->bytes + index - symbols->program) / symbols->bank_size;
    if (address.bank == BANK_MAPPED || (size_t)address.bank == bank)
        map->marks[index] |= (uint8_t)flag;
}

/* Either sign alone is innocent: programs jump into operands to save a byte, and static functions
 * have no label. Several of both, with no call that meets its label among them, are not. */
static bool find_stretch(const CodeMap *map, uint16_t *first_misfit) {
    enum { LEAST_OF_EACH = 2, LEAST_IN_ALL = 5 };
    unsigned inside = 0;
    unsigned unnamed = 0;
    for (size_t i = 0; i < map->size; i++) {
        unsigned marks = map->marks[i];
        if (marks & CODE_CALLED && marks & LABELLED)
            inside = unnamed = 0;
        else if (marks & CODE_CALLED)
            unnamed++;
        else if (marks & (LABELLED | LINE_BEGINS) && marks & CODE_OPERAND &&
                 !(marks & CODE_OPCODE) && inside++ == 0)
            *first_misfit = (uint16_t)(map->start + i);
        if (MIN(inside, unnamed) >= LEAST_OF_EACH && inside + unnamed >= LEAST_IN_ALL)
            return true;
    }
    return false;
}

static char *find_misplaced_labels(const Symbols *symbols) {
    g_autofree CodeMap *map = code_walk(symbols);
    for (size_t i = 0; i < symbols->labels->len; i++)
        if (label_at(symbols, i)->kind != LABEL_CONSTANT)
            mark(symbols, map, label_at(symbols, i)->address, LABELLED);
    for (size_t i = 0; i < symbols->lines->len; i++)
        if (g_array_index(symbols->lines, CodeLine, i).is_code)
            mark(symbols, map, g_array_index(symbols->lines, CodeLine, i).address, LINE_BEGINS);
    uint16_t first_misfit = 0;
    if (!find_stretch(map, &first_misfit))
        return NULL;
    return g_strdup_printf(
        "from $%04X on, its labels fall inside instructions, and calls miss them", first_misfit);
}

char *mismatch_with_rom(const Symbols *symbols) {
    if (!symbols->labels->len || !symbols->program_size)
        return NULL;
    char *evidence = find_missing_bank(symbols);
    return evidence ? evidence : find_misplaced_labels(symbols);
}

static const Label *only_label_named(const Symbols *symbols, const char *name) {
    const GPtrArray *labels = g_hash_table_lookup(symbols->by_name, name);
    return labels && labels->len == 1 ? labels->pdata[0] : NULL;
}

char *mismatch_between(const Symbols *first, const Symbols *second) {
    for (size_t i = 0; i < first->labels->len; i++) {
        const Label *one = label_at(first, i);
        const Label *other = only_label_named(second, one->name);
        /* A static may share its name with a global of another module, and a shortened name with
         * any. The low byte is all that the linker is told of a register's address. */
        if (!other || one->is_static || one->address.offset >= 0xFF00 ||
            (second->names_cut_at && strlen(one->name) >= second->names_cut_at))
            continue;
        if (one->address.offset != other->address.offset)
            return g_strdup_printf("it has %s at %s, and %s has it at %s", one->name,
                                   address_text(one->address).text, second->path,
                                   address_text(other->address).text);
    }
    return NULL;
}
