/* What a Game Boy header claims about its file. Each needs at least HEADER_END bytes. */
#pragma once

#include "cores/gb/cartridge.h"

/* 0 if the header's code is no size. */
size_t gb_declared_size(const uint8_t *rom);

/* What belongs at HEADER_CHECKSUM. */
uint8_t gb_header_checksum(const uint8_t *rom);

/* The sum of all bytes but its own two, as it is and as the header has it. No console checks it. */
uint16_t gb_global_checksum(const uint8_t *rom, size_t size);
uint16_t gb_stated_global_checksum(const uint8_t *rom);
