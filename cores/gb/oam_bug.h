/* While a DMG scans OAM, any address in $FE00-$FEFF on the bus damages the row being scanned. */
#pragma once

typedef struct Gb Gb;

typedef enum { OAM_BUG_WRITE, OAM_BUG_READ, OAM_BUG_COUNT_WITH_READ } OamBugCause;

void gb_oam_bug(Gb *gb, OamBugCause cause);
