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

static bool is_inside_instruction(unsigned marks) {
    return marks & CODE_OPERAND && !(marks & CODE_OPCODE);
}

typedef struct {
    unsigned targets; /* the marks of places that should have a label */
    unsigned least_inside, least_in_all;
} Proof;

/* Either sign alone is innocent: programs jump into operands to save a byte, and static functions
 * have no label. Several of both, with no call that meets its label among them, are not. Returns
 * the index of the first, or 0. */
static size_t find_missed_labels(const CodeMap *map, Proof proof) {
    enum { LEAST_UNNAMED = 2 };
    unsigned inside = 0;
    unsigned unnamed = 0;
    size_t first = 0;
    for (size_t i = 0; i < map->size; i++) {
        unsigned marks = map->marks[i];
        if (marks & proof.targets && marks & LABELLED)
            inside = unnamed = 0;
        else if (marks & proof.targets)
            unnamed++;
        else if (marks & (LABELLED | LINE_BEGINS) && is_inside_instruction(marks) && inside++ == 0)
            first = i;
        if (inside >= proof.least_inside && unnamed >= LEAST_UNNAMED &&
            inside + unnamed >= proof.least_in_all)
            return first;
    }
    return 0;
}

/* Lines are so many that they need no second sign. In code that has moved, about every other one
 * begins inside an instruction. */
static size_t find_missed_lines(const CodeMap *map) {
    enum { WEIGHT_OF_MISS = 3, PROOF = 6 * WEIGHT_OF_MISS };
    int score = 0;
    size_t first = 0;
    for (size_t i = 0; i < map->size && score < PROOF; i++) {
        if (!(map->marks[i] & LINE_BEGINS))
            continue;
        if (score == 0)
            first = i;
        score = is_inside_instruction(map->marks[i]) ? score + WEIGHT_OF_MISS : MAX(score - 1, 0);
    }
    return score < PROOF ? 0 : first;
}

static char *find_misplaced_labels(const Symbols *symbols) {
    g_autofree CodeMap *map = code_walk(symbols);
    for (size_t i = 0; i < symbols->labels->len; i++)
        if (label_at(symbols, i)->kind != LABEL_CONSTANT)
            mark(symbols, map, label_at(symbols, i)->address, LABELLED);
    for (size_t i = 0; i < symbols->lines->len; i++)
        if (g_array_index(symbols->lines, CodeLine, i).is_code)
            mark(symbols, map, g_array_index(symbols->lines, CodeLine, i).address, LINE_BEGINS);
    size_t first = find_missed_labels(map, (Proof){CODE_CALLED, 2, 5});
    if (!first && symbols->has_every_label)
        first = find_missed_labels(map, (Proof){CODE_CALLED | CODE_JUMPED_TO, 1, 3});
    if (!first)
        first = find_missed_lines(map);
    return first ? g_strdup_printf("from $%04zX on, it puts labels or lines inside instructions",
                                   map->start + first)
                 : NULL;
}

char *mismatch_with_rom(const Symbols *symbols) {
    if (!symbols->path || !symbols->program_size)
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
