#include "cores/nes/boards/boards.h"

void nes_map_prg(const Nes *nes, Mapping *mapping, uint16_t address, unsigned size, int bank) {
    unsigned total = (unsigned)nes->header.prg_size;
    unsigned offset = (bank < 0 ? total * 4 : 0) + (unsigned)bank * size;
    for (unsigned done = 0; done < size; done += CPU_PAGE_SIZE)
        mapping->cpu[(address + done) / CPU_PAGE_SIZE] = nes->prg + (offset + done) % total;
}

void nes_map_chr(const Nes *nes, Mapping *mapping, uint16_t address, unsigned size, unsigned bank) {
    unsigned total = nes->header.chr_size ? (unsigned)nes->header.chr_size
                                          : nes->layout.cart_ram - nes->layout.tile_ram;
    if (total == 0)
        return;
    unsigned offset = bank * size % total;
    for (unsigned done = 0; done < size; done += VIDEO_PAGE_SIZE) {
        mapping->video[(address + done) / VIDEO_PAGE_SIZE] = nes->chr + offset;
        offset = offset + VIDEO_PAGE_SIZE == total ? 0 : offset + VIDEO_PAGE_SIZE;
    }
}

void nes_map_cart_ram(const Nes *nes, Mapping *mapping, unsigned bank) {
    unsigned total = nes->layout.end - nes->layout.cart_ram;
    mapping->cpu[CART_RAM_ADDRESS / CPU_PAGE_SIZE] =
        total ? nes->state.ram + nes->layout.cart_ram + bank * CPU_PAGE_SIZE % total : NULL;
}

void nes_unmap_cart_ram(Mapping *mapping) {
    mapping->cpu[CART_RAM_ADDRESS / CPU_PAGE_SIZE] = NULL;
}

void nes_mirror(const Nes *nes, Mapping *mapping, Mirroring mirroring) {
    static const uint8_t tables[][4] = {{0, 0, 0, 0}, {1, 1, 1, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    bool has_four = nes->layout.tile_ram - VRAM_START > 2 * VIDEO_PAGE_SIZE;
    for (unsigned page = 0; page < 8; page++) {
        unsigned table = has_four ? page % 4 : tables[mirroring][page % 4];
        mapping->video[8 + page] = nes->state.ram + VRAM_START + table * VIDEO_PAGE_SIZE;
    }
}

void nes_map_nametables(const Nes *nes, Mapping *mapping, unsigned index) {
    for (unsigned page = 0; page < 8; page++)
        mapping->video[8 + page] = nes->state.ram + index + page * VIDEO_PAGE_SIZE;
}

bool nes_write_latch(Nes *nes, uint16_t address, uint8_t value) {
    if (address < ROM_ADDRESS)
        return false;
    bool changes = nes->state.board.latch != value;
    nes->state.board.latch = value;
    nes_choose_pages(nes, ALL_ROM_PAGES);
    return changes;
}

bool nes_write_latch_with_conflict(Nes *nes, uint16_t address, uint8_t value) {
    return address >= ROM_ADDRESS &&
           nes_write_latch(nes, address, value & nes_check_conflict(nes, address, value));
}

enum { SUBMAPPER_UNKNOWN, SUBMAPPER_NO_CONFLICTS, SUBMAPPER_CONFLICTS };

bool nes_write_latch_by_submapper(Nes *nes, uint16_t address, uint8_t value) {
    return nes->header.submapper == SUBMAPPER_CONFLICTS
               ? nes_write_latch_with_conflict(nes, address, value)
               : nes_write_latch(nes, address, value);
}

bool nes_write_latch_usually_with_conflict(Nes *nes, uint16_t address, uint8_t value) {
    if (address >= ROM_ADDRESS && nes->header.submapper == SUBMAPPER_UNKNOWN)
        nes_check_conflict(nes, address, value);
    return nes_write_latch_by_submapper(nes, address, value);
}
