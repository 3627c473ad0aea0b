; Shows an object, a tile of the boot logo, without ever setting OBP0.

INCLUDE "hardware.inc"

SECTION "Header", ROM0[$0100]
    jp main
    ds $0150 - @, 0

main:
    ldh a, [rLY]
    cp SCREEN_HEIGHT
    jr nz, main
    ld hl, OAM_START
    xor a
    REPT OAM_OBJECTS * OBJECT_BYTES
        ld [hl+], a
    ENDR
    ld l, a
    ld a, 50
    ld [hl+], a
    ld [hl+], a
    ld [hl], 1
    ld a, LCDC_ON | LCDC_TILES_8000 | LCDC_OBJECTS | LCDC_BACKGROUND
    ldh [rLCDC], a
:   jr :-
