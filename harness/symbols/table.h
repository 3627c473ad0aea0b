/* The inside of a symbol table, which the reader of each format fills. */
#pragma once

#include "harness/symbols/symbols.h"

typedef enum {
    LABEL_GLOBAL,   /* a routine or a variable */
    LABEL_LOCAL,    /* a place inside one */
    LABEL_CONSTANT, /* may be an address or any other number, so it never names a place */
} LabelKind;

/* An address as a number that is the same for all its mirrors, and grows through a bank. */
typedef uint64_t Position;

typedef struct {
    const char *name;
    Address address;
    LabelKind kind;
    uint32_t room; /* bytes from here to the end of its segment, or 0 if that is not known */
    Position start, end;
} Label;

typedef struct {
    SourceLine source;
    Address address;
    uint32_t size;
    int rank; /* of the lines that made a byte, the one of highest rank is shown */
} CodeLine;

struct Symbols {
    Family family;
    uint32_t bank_size;
    char *path; /* NULL if no file was found */
    GStringChunk *text;
    GArray *labels;      /* in order of position, once loaded */
    GPtrArray *globals;  /* the one Label that names each place, in the same order */
    GHashTable *by_name; /* a GPtrArray of Labels */
    GArray *lines;
};

/* These two copy the text. */
void symbols_add_label(Symbols *symbols, Label label);
void symbols_add_line(Symbols *symbols, CodeLine line);

Symbols *symbols_new(const Cartridge *cartridge);
/* Makes what was added ready for look-up. */
void symbols_index(Symbols *symbols);

bool symbols_span_holds(const Symbols *symbols, Address start, uint32_t size, Address address);

/* Reads from one digit up to `limit`, with no sign, prefix or anything after it. */
static inline bool parse_digits(const char *text, unsigned base, guint64 limit, guint64 *value) {
    return g_ascii_string_to_unsigned(text, base, 0, limit, value, NULL);
}

/* The readers take a file's lines, which they may cut up; false if it is not in their format. */
bool read_rgbds_sym(Symbols *symbols, GPtrArray *lines);
bool read_ld65_dbg(Symbols *symbols, GPtrArray *lines);
