; A 32x32 player of 8x16 objects stands beside four actors of 16x16.

INCLUDE "scene.inc"

SECTION "VBlank", ROM0[$0040]
    call oam_dma
    reti

SECTION "Main", ROM0
main:
    fill_memory VRAM_START + 2 * TILE_BYTES, 2 * TILE_BYTES, $FF
    fill_memory shadow_oam, OAM_OBJECTS * OBJECT_BYTES, 0
    ld de, objects
    ld hl, shadow_oam
    ld bc, objects.end - objects
    call copy16
    call install_oam_dma
    set_register rLCDC, SHOW_ALL | LCDC_TALL_OBJECTS
    enable_interrupts IE_VBLANK
    jp idle

objects:
FOR part, 8
    db 64 + part / 4 * 16, 16 + part % 4 * 8, 2, 0
ENDR
FOR half, 8
    db 80, 64 + half * 8, 2, 0
ENDR
.end:
