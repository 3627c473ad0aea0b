; The screen, VRAM and the palettes.

DEF TILES_8000 EQU $8000
DEF TILES_9000 EQU $9000

SECTION "Video", ROM0

screen_off:
IF !DEF(LCD_OFF)
    ; Bug, if this is left out: the LCD must be switched off only during VBlank.
    ldh a, [rLY]
    cp SCREEN_HEIGHT
    jr nz, screen_off
ENDC
    xor a
    ldh [rLCDC], a
    ret

screen_on:
    ld a, LCDC_ON | LCDC_TALL_OBJECTS | LCDC_OBJECTS | LCDC_BACKGROUND
    ldh [rLCDC], a
    ret

; Clears the tiles in bank 0. The screen must be off.
clear_vram:
    xor a
    ldh [rVBK], a
    ld hl, VRAM_START
    ld bc, TILE_MAP_0 - VRAM_START
    jp clear16

; Writes b to hl in VRAM, even while the screen is on.
write_vram:
IF !DEF(VRAM_BLOCKED)
    ; Bug, if this is left out: a write is lost while a line is being drawn.
    ldh a, [rSTAT]
    and STAT_BUSY
    jr nz, write_vram
ENDC
    ld [hl], b
    ret

; Writes b to hl in OAM as the next HBlank begins. A crowded line leaves only 21 cycles of it.
write_oam:
    ldh a, [rSTAT]
    and STAT_MODE
    jr z, write_oam
.wait_for_hblank:
    ldh a, [rSTAT]
    and STAT_MODE
    jr nz, .wait_for_hblank
    ld [hl], b
    ret

; Starts a DMA from hl to de in VRAM; both must be multiples of 16.
; a is the number of 16-byte blocks less one, plus HDMA_HBLANK to send one block on each line.
start_vram_dma:
    push af
    ld a, h
    ldh [rHDMA1], a
    ld a, l
    ldh [rHDMA2], a
    ld a, d
    ldh [rHDMA3], a
    ld a, e
    ldh [rHDMA4], a
    pop af
    ldh [rHDMA5], a
    ret

; Writes b bytes of colours from hl. c is LOW(rBCPS) for the background, or LOW(rOCPS) for objects.
write_palettes:
    ld a, PALETTE_AUTO_INCREMENT
    ldh [c], a
    inc c
.next_byte:
    ld a, [hl+]
    ldh [c], a
    dec b
    jr nz, .next_byte
    ret
