; `use_bus` runs during OAM DMA from work RAM, or while the PPU scans OAM.
;! rgbfix: -c
;! variants: reads-ram reads-rom reads-hram
;! variants: increment increment-hidden increment-in-vblank start-up-clear

INCLUDE "scene.inc"

SECTION "Main", ROM0
main:
    fill_memory VRAM_START + TILE_BYTES, TILE_BYTES, $FF
    fill_memory shadow_oam, OAM_OBJECTS * OBJECT_BYTES, 0
IF DEF(READS_RAM) || DEF(READS_ROM) || DEF(READS_HRAM)
    ld de, bus_code
    ld hl, use_bus
    ld bc, use_bus.end - use_bus
    call copy16
    call use_bus
    jp idle

bus_code:
LOAD "Bus code", HRAM
use_bus:
    set_register rDMA, HIGH(shadow_oam)
    nop
    IF DEF(READS_RAM)
        ld a, [shadow_oam]
    ELIF DEF(READS_ROM)
        ld a, [main]
    ELSE
        ldh a, [use_bus]
    ENDC
    spend 160
    ret
.end:
ENDL
ELSE
    ld hl, OAM_START
    FOR slot, OAM_OBJECTS * !DEF(INCREMENT_HIDDEN)
        FOR field, OBJECT_BYTES
            ld a, (field < 2) * (16 + slot * 3) + (field == 2)
            ld [hl+], a
        ENDR
    ENDR
    set_register rLCDC, SHOW_ALL
    set_register rSTAT, STAT_ON_OAM_SCAN
    wait_for_line SCREEN_HEIGHT
    call use_bus
    jp idle

use_bus:
    ld hl, OAM_START
    IF !DEF(INCREMENT_IN_VBLANK)
        wait_for_line 5
        set_register rIE, IE_STAT
        set_register rIF, 0
        halt
        nop
    ENDC
    IF DEF(START_UP_CLEAR)
        xor a
        ld b, a
    :   ld [hl+], a
        dec b
        jr nz, :-
    ELSE
        ds 4, 0
        inc hl
    ENDC
    ret
ENDC
