#include "cores/gb/inspect.h"

#include "cores/gb/facts.h"
#include "cores/gb/pixels.h"

#include <string.h>

static bool is_cart_ram(uint16_t address) {
    return address >= 0xA000 && address < 0xC000;
}

static bool is_register(uint16_t address) {
    return (address >= 0xFF00 && address < 0xFF80) || address == IE;
}

/* Enabled or not. */
static uint8_t *cart_ram_byte(Gb *gb, Address address) {
    size_t size = gb->cartridge.ram_size;
    size_t bank = address.bank == BANK_MAPPED ? gb->state.mapper.ram_bank : (size_t)address.bank;
    if (!size || (address.bank > 0 && bank * CART_RAM_BANK >= size))
        return NULL;
    return gb->state.cart_ram + (bank * CART_RAM_BANK + address.offset % CART_RAM_BANK) % size;
}

static const uint8_t *rom_byte(const Gb *gb, Address address) {
    int half = address.offset / ROM_BANK;
    /* Linkers that treat a 32 KiB ROM as one block put all of it in bank 0. */
    if (address.bank == BANK_MAPPED || (address.bank == 0 && half == 1))
        return gb_cartridge_rom(gb, half) + address.offset % ROM_BANK;
    if ((unsigned)address.bank >= gb->cartridge.rom_banks)
        return NULL;
    return gb->cartridge.rom + (size_t)address.bank * ROM_BANK + address.offset % ROM_BANK;
}

bool gb_peek(Core *core, Address address, uint8_t *value) {
    Gb *gb = (Gb *)core;
    if (is_register(address.offset)) {
        *value = gb_io_peek(gb, address.offset);
        return true;
    }
    int cell = gb_cell_at(gb, address);
    const uint8_t *byte = cell != NO_CELL               ? &gb->state.cells.values[cell]
                          : address.offset < 0x8000     ? rom_byte(gb, address)
                          : is_cart_ram(address.offset) ? cart_ram_byte(gb, address)
                                                        : NULL;
    if (byte)
        *value = *byte;
    return byte;
}

bool gb_poke(Core *core, Address address, uint8_t value) {
    Gb *gb = (Gb *)core;
    gb_steady_until(gb, 0);
    if (is_register(address.offset)) {
        gb_io_write(gb, address.offset, value, 0);
        return true;
    }
    if (is_cart_ram(address.offset)) {
        uint8_t *byte = cart_ram_byte(gb, address);
        if (byte)
            *byte = value;
        return byte;
    }
    int cell = gb_cell_at(gb, address);
    if (cell == NO_CELL)
        return false;
    gb_store(gb, &gb->state.cells, cell, value, 0);
    gb->object_index.is_current = false;
    return true;
}

int gb_mapped_bank(const Core *core, uint16_t address) {
    return gb_locate((const Gb *)core, address).bank;
}

Span gb_memory(Core *core, Memory memory) {
    Gb *gb = (Gb *)core;
    uint8_t *cells = gb->state.cells.values;
    Span cart_ram = {gb->state.cart_ram, gb->cartridge.ram_size};
    GbRtc *clock = &gb->state.mapper.rtc;
    switch (memory) {
    case MEMORY_WORK_RAM:
        return (Span){cells + CELL_WORK_RAM, (gb->is_color ? 8 : 2) * (size_t)WORK_RAM_BANK};
    case MEMORY_HIGH_RAM: return (Span){cells + CELL_HIGH_RAM, HIGH_RAM_SIZE};
    case MEMORY_VRAM: return (Span){cells + CELL_VRAM, (gb->is_color ? 2 : 1) * (size_t)VRAM_BANK};
    case MEMORY_OAM: return (Span){cells + CELL_OAM, OAM_SIZE};
    case MEMORY_PALETTES: return (Span){cells + CELL_PALETTES, gb->is_color ? PALETTES_SIZE : 0};
    case MEMORY_CART_RAM: return cart_ram;
    case MEMORY_SAVE: return gb->cartridge.has_battery ? cart_ram : (Span){0};
    case MEMORY_CLOCK:
        gb_rtc_catch_up(clock, gb->state.now);
        return (Span){(uint8_t *)clock->counters,
                      gb->cartridge.has_clock ? sizeof clock->counters : 0};
    default: return (Span){0};
    }
}

Moment gb_now(const Core *core) {
    const Gb *gb = (const Gb *)core;
    return gb_moment(gb, gb->state.now);
}

const CallStack *gb_call_stack(Core *core) {
    return &((Gb *)core)->state.calls;
}

size_t gb_registers(const Core *core, Register registers[MAX_REGISTERS]) {
    const GbCpu *cpu = &((const Gb *)core)->state.cpu;
    const uint8_t *r = cpu->registers;
    const Register all[] = {
        {"a", r[REG_A]},
        {"f", r[REG_F]},
        {"b", r[REG_B]},
        {"c", r[REG_C]},
        {"d", r[REG_D]},
        {"e", r[REG_E]},
        {"h", r[REG_H]},
        {"l", r[REG_L]},
        {"af", (uint16_t)(r[REG_A] << 8 | r[REG_F])},
        {"bc", (uint16_t)(r[REG_B] << 8 | r[REG_C])},
        {"de", (uint16_t)(r[REG_D] << 8 | r[REG_E])},
        {"hl", (uint16_t)(r[REG_H] << 8 | r[REG_L])},
        {"sp", cpu->sp},
        {"pc", cpu->pc},
    };
    memcpy(registers, all, sizeof all);
    return sizeof all / sizeof *all;
}

size_t gb_sprites(Core *core, Sprite sprites[MAX_SPRITES]) {
    for (int slot = 0; slot < OBJECT_COUNT; slot++)
        sprites[slot] = gb_describe_object((Gb *)core, slot);
    return OBJECT_COUNT;
}

Tile gb_tile_at(Core *core, int x, int y) {
    const Gb *gb = (Gb *)core;
    const GbPpu *ppu = &gb->state.ppu;
    GbLineView unscanned = {ppu->lcdc, ppu->scx, ppu->scy, 0, NO_WINDOW};
    bool was_drawn = ppu->lcdc & ppu->views[y].lcdc & LCDC_ON;
    MapPoint point = map_point(was_drawn ? &ppu->views[y] : &unscanned, x, y);
    uint8_t attributes = map_attributes(gb, point.address);
    return (Tile){.map_address = (uint16_t)(0x8000 + point.address),
                  .tile = vram(gb)[point.address],
                  .palette = attributes & ATTRIBUTE_PALETTE,
                  .bank = (attributes & ATTRIBUTE_BANK) != 0,
                  .flip_x = attributes & ATTRIBUTE_FLIP_X,
                  .flip_y = attributes & ATTRIBUTE_FLIP_Y,
                  .in_window = point.in_window};
}

uint16_t gb_full_divider(const Core *core) {
    return gb_divider((const Gb *)core);
}
