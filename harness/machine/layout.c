#include "harness/machine/layout.h"

#include "cores/nes/header.h"

typedef struct {
    uint16_t first, last;
    Memory memory;
    enum { FIXED, BANKED, BANKED_FROM_1 } banking;
} Region;

static const Region game_boy_regions[] = {
    {0x8000, 0x9FFF, MEMORY_VRAM, BANKED},
    {0xA000, 0xBFFF, MEMORY_CART_RAM, BANKED},
    {0xC000, 0xCFFF, MEMORY_WORK_RAM, FIXED},
    {0xD000, 0xDFFF, MEMORY_WORK_RAM, BANKED_FROM_1},
    {0xE000, 0xEFFF, MEMORY_WORK_RAM, FIXED},
    {0xF000, 0xFDFF, MEMORY_WORK_RAM, BANKED_FROM_1},
    {0xFE00, 0xFE9F, MEMORY_OAM, FIXED},
    {0xFF80, 0xFFFE, MEMORY_HIGH_RAM, FIXED},
    {0},
};

static const Region nes_regions[] = {
    {0x0000, 0x07FF, MEMORY_WORK_RAM, FIXED},  {0x0800, 0x0FFF, MEMORY_WORK_RAM, FIXED},
    {0x1000, 0x17FF, MEMORY_WORK_RAM, FIXED},  {0x1800, 0x1FFF, MEMORY_WORK_RAM, FIXED},
    {0x6000, 0x7FFF, MEMORY_CART_RAM, BANKED}, {0},
};

enum { GB_COLOR_FLAG = 0x143, GB_RAM_SIZE = 0x149, GB_ONE_RAM_BANK = 2, NES_RAM_BANK = 0x2000 };
enum { MAPPER_FME7 = 69 };

static bool has_banks(const Rom *rom, Model model, Memory memory) {
    if (rom->cartridge.family == FAMILY_NES)
        return nes_parse_header(rom->bytes, rom->size).prg_ram_size > NES_RAM_BANK;
    if (memory == MEMORY_CART_RAM)
        return rom->bytes[GB_RAM_SIZE] > GB_ONE_RAM_BANK;
    return model != MODEL_DMG && rom->bytes[GB_COLOR_FLAG] & 0x80;
}

/* MBC2's RAM is half a byte wide, and an FME-7 may have ROM in its place. */
static bool has_plain_cart_ram(const Rom *rom) {
    if (rom->cartridge.family == FAMILY_NES)
        return nes_parse_header(rom->bytes, rom->size).mapper != MAPPER_FME7;
    return rom->bytes[GB_RAM_SIZE] >= GB_ONE_RAM_BANK;
}

static Location locate_in(const Region *region, const Rom *rom, Model model, Address address) {
    size_t offset = address.offset - region->first;
    Location nowhere = {NOT_RAM, 0, region->last + 1U - address.offset};
    int bank = address.bank;
    if (bank == BANK_MAPPED && (region->banking == FIXED || !has_banks(rom, model, region->memory)))
        bank = 0;
    if (bank == BANK_MAPPED || (region->banking == FIXED && bank) ||
        (region->memory == MEMORY_CART_RAM && !has_plain_cart_ram(rom)))
        return nowhere;
    offset += region->banking == BANKED_FROM_1 ? MAX(bank, 1) * 0x1000 : bank * 0x2000;
    return (Location){region->memory, offset, nowhere.extent};
}

Location layout_locate(const Rom *rom, Model model, Address address) {
    const Region *region = rom->cartridge.family == FAMILY_NES ? nes_regions : game_boy_regions;
    while (region->last && region->last < address.offset)
        region++;
    if (region->last && region->first <= address.offset)
        return locate_in(region, rom, model, address);
    return (Location){NOT_RAM, 0, (region->last ? region->first : 0x10000U) - address.offset};
}

static const uint8_t *nes_rom_byte(const Rom *rom, Address address) {
    NesHeader header = nes_parse_header(rom->bytes, rom->size);
    size_t bank_size = rom->cartridge.bank_size;
    size_t offset = address.offset % bank_size;
    if (header.mapper == 0)
        offset %= header.prg_size;
    else if (address.bank == BANK_MAPPED)
        return NULL;
    offset += MAX(address.bank, 0) * bank_size;
    /* On these two boards it may be flash, which the game can have changed. */
    bool may_be_flash = header.mapper == 111 || (header.mapper == 30 && header.has_battery);
    return address.offset >= 0x8000 && offset < header.prg_size && !may_be_flash
               ? rom->bytes + header.prg_offset + offset
               : NULL;
}

const uint8_t *layout_rom_byte(const Rom *rom, Address address) {
    if (rom->cartridge.family == FAMILY_NES)
        return nes_rom_byte(rom, address);
    enum { BANK_SIZE = 0x4000, UNBANKED_SIZE = 0x8000 };
    bool is_fixed = address.offset < BANK_SIZE || rom->size <= UNBANKED_SIZE;
    if (address.offset >= UNBANKED_SIZE || (address.bank == BANK_MAPPED && !is_fixed))
        return NULL;
    size_t offset = address.bank > 0 ? (size_t)address.bank * BANK_SIZE + address.offset % BANK_SIZE
                                     : address.offset;
    return offset < rom->size ? rom->bytes + offset : NULL;
}
