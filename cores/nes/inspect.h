/* The part of CoreType that looks into a console, or changes it from outside. */
#pragma once

#include "cores/nes/types.h"

bool nes_is_unwritten(Core *core, uint16_t address);
bool nes_peek(Core *core, Address address, uint8_t *value);
bool nes_poke(Core *core, Address address, uint8_t value);
size_t nes_registers(const Core *core, Register registers[MAX_REGISTERS]);
uint16_t nes_stack_pointer(const Core *core);
bool nes_set_register(Core *core, const char *name, uint16_t value);
bool nes_begin_call(Core *core, Address routine);
void nes_end_call(Core *core);
size_t nes_sprites(Core *core, Sprite sprites[MAX_SPRITES]);
Tile nes_tile_at(Core *core, int x, int y);
void nes_video(Core *core, Video *video);
