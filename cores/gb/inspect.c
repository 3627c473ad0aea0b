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

bool gb_is_unwritten(Core *core, uint16_t address) {
    const Gb *gb = (const Gb *)core;
    int cell = gb_cell_at(gb, (Address){BANK_MAPPED, address});
    return cell != NO_CELL && gb->state.cells.marks[cell];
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

uint8_t gb_next_byte(Gb *gb) {
    uint8_t value = 0xFF;
    gb_peek(&gb->core, (Address){BANK_MAPPED, gb->state.cpu.pc}, &value);
    return value;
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

enum { NO_HALF = -1 };

static const struct {
    const char *name;
    int high, low;
} named_registers[] = {
    {"a", NO_HALF, REG_A}, {"f", NO_HALF, REG_F}, {"b", NO_HALF, REG_B}, {"c", NO_HALF, REG_C},
    {"d", NO_HALF, REG_D}, {"e", NO_HALF, REG_E}, {"h", NO_HALF, REG_H}, {"l", NO_HALF, REG_L},
    {"af", REG_A, REG_F},  {"bc", REG_B, REG_C},  {"de", REG_D, REG_E},  {"hl", REG_H, REG_L},
};

enum { NAMED_REGISTERS = sizeof named_registers / sizeof *named_registers };

uint16_t gb_stack_pointer(const Core *core) {
    return ((const Gb *)core)->state.cpu.sp;
}

size_t gb_registers(const Core *core, Register registers[MAX_REGISTERS]) {
    const GbCpu *cpu = &((const Gb *)core)->state.cpu;
    size_t count = 0;
    for (; count < NAMED_REGISTERS; count++) {
        int high = named_registers[count].high;
        unsigned value = cpu->registers[named_registers[count].low];
        value |= high == NO_HALF ? 0 : (unsigned)cpu->registers[high] << 8;
        registers[count] = (Register){named_registers[count].name, (uint16_t)value};
    }
    registers[count++] = (Register){"sp", cpu->sp};
    registers[count++] = (Register){"pc", cpu->pc};
    registers[count++] = (Register){"ime", cpu->master_enable};
    return count;
}

static void set_half(GbState *state, int half, unsigned value) {
    if (half == NO_HALF)
        return;
    state->cpu.registers[half] = value & (half == REG_F ? 0xF0 : 0xFF);
    state->junk.registers[half] = 0;
}

bool gb_set_register(Core *core, const char *name, uint16_t value) {
    GbState *state = &((Gb *)core)->state;
    for (size_t index = 0; index < NAMED_REGISTERS; index++) {
        if (strcmp(name, named_registers[index].name) == 0) {
            set_half(state, named_registers[index].high, value >> 8);
            set_half(state, named_registers[index].low, value);
            return true;
        }
    }
    if (strcmp(name, "ime") == 0) {
        state->cpu.master_enable = value;
        return true;
    }
    bool is_sp = strcmp(name, "sp") == 0, is_pc = strcmp(name, "pc") == 0;
    if (is_sp || is_pc)
        *(is_sp ? &state->cpu.sp : &state->cpu.pc) = value;
    return is_sp || is_pc;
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
