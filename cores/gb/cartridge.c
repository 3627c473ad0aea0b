#include "cores/gb/facts.h"

static bool is_special(const Gb *gb) {
    const GbBoard *board = gb->cartridge.board;
    return board->is_special && board->is_special(gb);
}

/* Address lines that a small chip lacks are simply not connected. */
static size_t ram_offset(const Gb *gb, uint16_t address) {
    size_t offset = (size_t)gb->state.mapper.ram_bank * CART_RAM_BANK + address % CART_RAM_BANK;
    return offset & (gb->cartridge.ram_size - 1);
}

const uint8_t *gb_cartridge_rom(const Gb *gb, int half) {
    return gb->cartridge.rom + (size_t)gb->state.mapper.rom_banks[half] * ROM_BANK;
}

const uint8_t *gb_cartridge_plain_ram(const Gb *gb) {
    if (!gb->state.mapper.ram_enabled || gb->cartridge.ram_size < CART_RAM_BANK || is_special(gb))
        return NULL;
    return gb->state.cart_ram + ram_offset(gb, 0);
}

bool gb_cartridge_answers(const Gb *gb) {
    return gb->state.mapper.ram_enabled && (gb->cartridge.ram_size || is_special(gb));
}

uint8_t gb_cartridge_read(Gb *gb, uint16_t address) {
    if (address < 0x8000)
        return gb_cartridge_rom(gb, address / ROM_BANK)[address % ROM_BANK];
    if (!gb_cartridge_answers(gb))
        return 0xFF;
    if (is_special(gb))
        return gb->cartridge.board->read_special(gb, address);
    return gb->state.cart_ram[ram_offset(gb, address)];
}

void gb_cartridge_store(Gb *gb, uint16_t address, size_t offset, uint8_t value) {
    gb->state.cart_ram[offset] = value;
    if (gb->cartridge.has_battery)
        GB_REPORT(gb, FACT_SAVE_WRITE, .byte = {gb_locate(gb, address), value});
}

static void write_register(Gb *gb, uint16_t address, uint8_t value) {
    GbMapper *mapper = &gb->state.mapper;
    uint8_t ram_bank = mapper->ram_bank;
    bool ram_was_enabled = mapper->ram_enabled;
    GB_REPORT(gb, FACT_MAPPER_WRITE, .byte = {{0, address}, value});
    gb->cartridge.board->write_register(gb, address, value);
    for (int half = 0; half < 2; half++) {
        uint16_t start = (uint16_t)(half * ROM_BANK);
        mapper->rom_banks[half] &= gb->cartridge.rom_banks - 1;
        if (mapper->rom_banks[half] == gb_locate(gb, start).bank)
            continue;
        Address from = gb_locate(gb, gb->state.cpu.instruction_start);
        gb_map_rom(gb, half);
        call_stack_note(&gb->state.calls, STEP_BANK_SWITCH, from, gb_locate(gb, start));
        if (gb->state.cpu.pc / ROM_BANK == half)
            GB_REPORT(gb, FACT_CODE_MOVED,
                      .step = {from, gb_locate(gb, gb->state.cpu.pc), STEP_BANK_SWITCH});
    }
    if (mapper->ram_bank != ram_bank || mapper->ram_enabled != ram_was_enabled)
        gb_map_cart_ram(gb);
}

void gb_cartridge_write(Gb *gb, uint16_t address, uint8_t value) {
    if (address < 0x8000)
        write_register(gb, address, value);
    else if (!gb_cartridge_answers(gb))
        gb_report_missing_ram(gb, address, value, true);
    else if (is_special(gb))
        gb->cartridge.board->write_special(gb, address, value);
    else
        gb_cartridge_store(gb, address, ram_offset(gb, address), value);
}

void gb_cartridge_reset(Gb *gb) {
    GbMapper *mapper = &gb->state.mapper;
    *mapper = (GbMapper){.rom_banks = {0, 1},
                         .ram_enabled = gb->cartridge.board == &gb_rom_only,
                         .rtc = mapper->rtc};
}
