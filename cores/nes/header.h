/* The iNES and NES 2.0 file formats: a 16-byte header, perhaps a trainer, PRG ROM and CHR ROM. */
#pragma once

#include "cores/core.h"

enum { NES_HEADER_SIZE = 16, NES_TRAINER_SIZE = 512 };

/* A header's contents, with the usual guesses where iNES is silent. Sizes are in bytes. */
typedef struct {
    uint16_t mapper;
    uint8_t submapper;
    Model model;
    bool is_nes2;
    bool is_arcade; /* Vs. System or another console with its own PPU */
    bool has_battery, has_trainer;
    bool vertical_mirroring, other_nametables; /* bits 0 and 3 of byte 6; boards differ on them */
    size_t prg_offset, prg_size;
    size_t chr_offset, chr_size;
    size_t prg_ram_size, chr_ram_size;
    size_t declared_size; /* of the file; the sizes above may have been fitted to a shorter one */
} NesHeader;

/* The file must hold at least NES_HEADER_SIZE bytes. The sizes may exceed the file's. */
NesHeader nes_parse_header(const uint8_t *rom, size_t size);

void nes_read_header(const uint8_t *rom, size_t size, Cartridge *cartridge);
