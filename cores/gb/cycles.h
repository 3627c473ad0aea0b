/* The kinds of machine cycle. Each does its work on the bus, then moves time on. */
#pragma once

#include "cores/gb/facts.h"
#include "cores/gb/oam_bug.h"

#define INLINE static inline __attribute__((always_inline))

INLINE void idle_cycle(Gb *gb) {
    gb->state.now += gb->state.dots_per_cycle;
}

INLINE uint8_t read_through(Gb *gb, uint16_t address, uint8_t (*slow_read)(Gb *, uint16_t)) {
    const uint8_t *page = gb->pages->read[address >> 8];
    uint8_t value =
        __builtin_expect(page != NULL, true) ? page[address & 0xFF] : slow_read(gb, address);
    idle_cycle(gb);
    return value;
}

INLINE uint8_t fetch_cycle(Gb *gb) {
    return read_through(gb, gb->state.cpu.pc++, gb_bus_fetch_operand);
}

INLINE uint8_t read_cycle(Gb *gb, uint16_t address) {
    return read_through(gb, address, gb_bus_read);
}

/* A loop that calls a routine pushes the same bytes each time, and so changes nothing. */
INLINE void store_directly(Gb *gb, uint8_t *byte, uint8_t value) {
    gb->state.loop.steady_until &= *byte == value ? NEVER : 0;
    *byte = value;
}

INLINE void write_cycle(Gb *gb, uint16_t address, uint8_t value) {
    uint8_t *page = gb->pages->write[address >> 8];
    if (__builtin_expect(page != NULL, true))
        store_directly(gb, &page[address & 0xFF], value);
    else
        gb_bus_write(gb, address, value);
    idle_cycle(gb);
}

/* High RAM shares its page with the registers, so the page table cannot speed it up. */
INLINE bool is_plain_high_ram(const Gb *gb, uint8_t offset) {
    return offset >= 0x80 && offset != 0xFF && gb->pages->high_ram_is_direct &&
           !gb->state.cells.marks[CELL_HIGH_RAM + offset - 0x80];
}

INLINE uint8_t read_high_cycle(Gb *gb, uint8_t offset) {
    uint8_t value = is_plain_high_ram(gb, offset)
                        ? gb->state.cells.values[CELL_HIGH_RAM + offset - 0x80]
                        : gb_bus_read(gb, 0xFF00 | offset);
    idle_cycle(gb);
    return value;
}

INLINE void write_high_cycle(Gb *gb, uint8_t offset, uint8_t value) {
    if (is_plain_high_ram(gb, offset))
        store_directly(gb, &gb->state.cells.values[CELL_HIGH_RAM + offset - 0x80], value);
    else
        gb_bus_write(gb, 0xFF00 | offset, value);
    idle_cycle(gb);
}

/* The 16-bit counter is wired to the address bus, so OAM sees what it counts. */
INLINE void count_cycle(Gb *gb, uint16_t value) {
    if (__builtin_expect(value >> 8 == 0xFE, false))
        gb_oam_bug(gb, value, OAM_BUG_WRITE);
    idle_cycle(gb);
}

INLINE uint8_t read_and_count_cycle(Gb *gb, uint16_t address) {
    if (__builtin_expect(address >> 8 == 0xFE, false))
        gb_oam_bug(gb, address, OAM_BUG_COUNT_WITH_READ);
    return read_cycle(gb, address);
}

INLINE void note_push(Gb *gb, bool is_return_address) {
    if (__builtin_expect(gb->state.cpu.sp < gb->state.cpu.stack_lowest, false))
        gb_report_deeper_stack(gb, is_return_address);
}
