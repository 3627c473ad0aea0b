#include "harness/machine/rom.h"

#include "harness/support/files.h"

enum { LARGEST_ROM = 32 * MEBIBYTE };

typedef struct {
    size_t offset;
    const char *bytes;
    const char *meaning;
} Signature;

#define UNPACK "an archive; unpack it first"

static const Signature other_files[] = {
    {0, "PK\x03\x04", UNPACK},
    {0, "\x1F\x8B\x08", UNPACK},
    {0, "7z\xBC\xAF", UNPACK},
    {0, "Rar!\x1A", UNPACK},
    {0, "\x89PNG", "a picture, not a ROM"},
    {0, "\177ELF", "an ELF file; name the ROM that was made with it"},
    {0, "RGB9", "an RGBDS object file; link it with rgblink first"},
    {0, "FDS\x1A", "a Famicom Disk System image, and only cartridges can be run"},
    {0, "NESM\x1A", "an NSF music file, and only cartridges can be run"},
    {0, "UNIF", "in the UNIF format; convert it to NES 2.0"},
    {4, "\x24\xFF\xAE\x51\x69\x9A", "a Game Boy Advance ROM, not one for the Game Boy or NES"},
};

static bool has_signature(const Rom *rom, size_t offset, const char *bytes) {
    size_t length = strlen(bytes);
    return rom->size >= offset + length && memcmp(rom->bytes + offset, bytes, length) == 0;
}

static bool has_extension(const Rom *rom, const char *extension) {
    const char *dot = strrchr(rom->path, '.');
    return dot && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

static const char *other_kind_of_file(const Rom *rom) {
    for (size_t i = 0; i < G_N_ELEMENTS(other_files); i++)
        if (has_signature(rom, other_files[i].offset, other_files[i].bytes))
            return other_files[i].meaning;
    if (g_utf8_validate_len((const char *)rom->bytes, rom->size, NULL))
        return "text, not a ROM";
    return NULL;
}

/* Contents count before the name. A Game Boy ROM that rgbfix has not seen has only its name. */
static bool recognise(const Rom *rom, Family *family, GError **error) {
    bool is_nes = has_signature(rom, 0, "NES\x1A");
    *family = is_nes ? FAMILY_NES : FAMILY_GAME_BOY;
    if (is_nes || has_signature(rom, 0x104, "\xCE\xED\x66\x66"))
        return true;
    const char *other = other_kind_of_file(rom);
    if (other)
        return fail(error, "%s: this is %s", rom->path, other);
    if (has_extension(rom, "gb") || has_extension(rom, "gbc") || has_extension(rom, "sgb"))
        return true;
    *family = FAMILY_NES;
    return has_extension(rom, "nes") ||
           fail(error, "%s: not a Game Boy or NES ROM: it has neither console's header", rom->path);
}

static bool read_file(Rom *rom, GError **error) {
    GBytes *contents = file_read(rom->path, LARGEST_ROM, error);
    if (!contents)
        return false;
    rom->bytes = g_bytes_unref_to_data(contents, &rom->size);
    return rom->size || fail(error, "%s: the file is empty; did its build fail?", rom->path);
}

const CoreType *rom_core_type(const Rom *rom) {
    return rom->cartridge.family == FAMILY_GAME_BOY ? &gb_core : &nes_core;
}

Rom *rom_load(const char *path, GError **error) {
    g_autoptr(Rom) rom = g_new0(Rom, 1);
    rom->path = g_strdup(path);
    if (!read_file(rom, error) || !recognise(rom, &rom->cartridge.family, error))
        return NULL;
    rom_core_type(rom)->read_header(rom->bytes, rom->size, &rom->cartridge);
    if (rom->cartridge.problem[0]) {
        fail(error, "%s: %s", path, rom->cartridge.problem);
        return NULL;
    }
    return g_steal_pointer(&rom);
}

void rom_free(Rom *rom) {
    if (!rom)
        return;
    g_free(rom->path);
    g_free(rom->bytes);
    g_free(rom);
}

bool rom_fits(const Rom *rom, Model model) {
    const Cartridge *cartridge = &rom->cartridge;
    bool needs_color = cartridge->model == MODEL_CGB && !cartridge->dual_mode;
    return console_for(model)->family == cartridge->family && !(model == MODEL_DMG && needs_color);
}
