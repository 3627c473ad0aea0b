/* While a DMG scans OAM, any address in $FE00-$FEFF on the bus damages the row being scanned. */
#pragma once

#include "cores/gb/objects.h"

typedef struct {
    ObjectSet objects;
    uint8_t fields[OBJECT_COUNT]; /* a bit for each that has been changed, and not written since */
} GbOamDamage;

typedef enum { OAM_BUG_WRITE, OAM_BUG_READ, OAM_BUG_COUNT_WITH_READ } OamBugCause;

void gb_oam_bug(Gb *gb, uint16_t address, OamBugCause cause);
void gb_oam_mended(Gb *gb, int offset, int count);
/* Reports those of a line's objects that are damaged and can be seen. */
void gb_oam_check_damage(Gb *gb, ObjectSet in_range);
