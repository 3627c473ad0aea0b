#include "cores/gb/checksums.h"

enum { GLOBAL_CHECKSUM = HEADER_CHECKSUM + 1, LARGEST_SIZE_CODE = 8 };

size_t gb_declared_size(const uint8_t *rom) {
    uint8_t code = rom[HEADER_ROM_SIZE];
    return code <= LARGEST_SIZE_CODE ? (size_t)2 * ROM_BANK << code : 0;
}

uint8_t gb_header_checksum(const uint8_t *rom) {
    uint8_t checksum = 0;
    for (size_t at = HEADER_TITLE; at < HEADER_CHECKSUM; at++)
        checksum = (uint8_t)(checksum - rom[at] - 1);
    return checksum;
}

uint16_t gb_global_checksum(const uint8_t *rom, size_t size) {
    size_t sum = 0;
    for (size_t at = 0; at < size; at++)
        sum += rom[at];
    return (uint16_t)(sum - rom[GLOBAL_CHECKSUM] - rom[GLOBAL_CHECKSUM + 1]);
}

uint16_t gb_stated_global_checksum(const uint8_t *rom) {
    return (uint16_t)(rom[GLOBAL_CHECKSUM] << 8 | rom[GLOBAL_CHECKSUM + 1]);
}
