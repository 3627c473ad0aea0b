; Counts frames in `frame_count` over a background of stripes, and breaks no rule.
;! variants: plain inverted

INCLUDE "start.inc"

SECTION "Variables", WRAM0
frame_count: db

SECTION "VBlank", ROM0[$0040]
    reti

SECTION "Main", ROM0
main:
    xor a
    ld [frame_count], a
    dec a
    ld [VRAM_START], a
IF DEF(INVERTED)
    set_register rBGP, %00011011
ENDC
    set_register rLCDC, LCDC_ON | LCDC_TILES_8000 | LCDC_BACKGROUND
    set_register rIF, 0
    set_register rIE, IE_VBLANK
    ei
main_loop:
    halt
    ld hl, frame_count
    inc [hl]
    jr main_loop
