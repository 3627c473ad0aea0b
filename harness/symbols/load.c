/* Finds a ROM's symbol file, and hands its lines to the reader of its format. */
#include "harness/support/files.h"
#include "harness/symbols/table.h"

enum { MAX_FILE_MEBIBYTES = 128 };

typedef struct {
    Family family;
    const char *extension;
    const char *description;
    bool (*read)(Symbols *symbols, GPtrArray *lines);
} Format;

static const Format formats[] = {
    {FAMILY_GAME_BOY, "sym", "a .sym file as `rgblink -n` writes it", read_rgbds_sym},
    {FAMILY_NES, "dbg", "a .dbg file as `ld65 --dbgfile` writes it", read_ld65_dbg},
};

static const Format *format_for(Family family) {
    const Format *format = formats;
    while (format->family != family)
        format++;
    return format;
}

/* game.sym or game.gb.sym, with the extension in either case. */
static char *find_beside(const char *rom_path, const char *extension) {
    g_autofree char *stem = g_strdup(rom_path);
    char *dot = strrchr(stem, '.');
    if (dot && !strchr(dot, G_DIR_SEPARATOR))
        *dot = '\0';
    g_autofree char *capitals = g_ascii_strup(extension, -1);
    for (int i = 0; i < 4; i++) {
        g_autofree char *path =
            g_strconcat(i % 2 ? rom_path : stem, ".", i / 2 ? capitals : extension, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *read_text(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, (size_t)MAX_FILE_MEBIBYTES * MEBIBYTE, error);
    if (!bytes)
        return NULL;
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size > 0 && memchr(text, '\0', size)) {
        fail(error, "%s: not UTF-8 text; give --symbols the file as the linker wrote it", path);
        return NULL;
    }
    return g_utf8_make_valid(size > 0 ? text : "", (gssize)size);
}

static GPtrArray *cut_into_lines(char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (g_str_has_prefix(text, byte_order_mark))
        text += strlen(byte_order_mark);
    GPtrArray *lines = g_ptr_array_new();
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        g_ptr_array_add(lines, g_strstrip(line));
    return lines;
}

static bool read_file(Symbols *symbols, const Format *format, GError **error) {
    g_autofree char *text = read_text(symbols->path, error);
    if (!text)
        return false;
    g_autoptr(GPtrArray) lines = cut_into_lines(text);
    return format->read(symbols, lines) ||
           fail(error, "%s: not %s; link the ROM again, or name another file with --symbols",
                symbols->path, format->description);
}

Symbols *symbols_load(const char *path, const char *rom_path, const Cartridge *cartridge,
                      GError **error) {
    const Format *format = format_for(cartridge->family);
    g_autoptr(Symbols) symbols = symbols_new(cartridge);
    symbols->path = path ? g_strdup(path) : find_beside(rom_path, format->extension);
    if (symbols->path && !read_file(symbols, format, error))
        return NULL;
    symbols_index(symbols);
    return g_steal_pointer(&symbols);
}
