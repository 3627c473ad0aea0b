/* Looking into a Game Boy from outside: its part of CoreType. */
#pragma once

#include "cores/core.h"

typedef struct Gb Gb;

bool gb_is_unwritten(Core *core, uint16_t address);
bool gb_peek(Core *core, Address address, uint8_t *value);
bool gb_poke(Core *core, Address address, uint8_t value);
int gb_mapped_bank(const Core *core, uint16_t address);
Span gb_memory(Core *core, Memory memory);
Moment gb_now(const Core *core);
const CallStack *gb_call_stack(Core *core);
size_t gb_registers(const Core *core, Register registers[MAX_REGISTERS]);
uint16_t gb_stack_pointer(const Core *core);
bool gb_set_register(Core *core, const char *name, uint16_t value);
size_t gb_sprites(Core *core, Sprite sprites[MAX_SPRITES]);
Tile gb_tile_at(Core *core, int x, int y);
void gb_video(Core *core, Video *video);

/* At PC, without a bus cycle. */
uint8_t gb_next_byte(Gb *gb);
/* All 16 bits of the counter whose top half is DIV. */
uint16_t gb_full_divider(const Core *core);
