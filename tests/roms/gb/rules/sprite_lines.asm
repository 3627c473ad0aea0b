; A row of objects on lines 40 to 47, sent by OAM DMA in each VBlank.
;! rgbfix: -c
;! variants: ten eleven moving sent-once rotating rotating-slowly shuffled hidden-by-x
;! variants: off-screen transparent covered disabled masked

INCLUDE "scene.inc"

DEF SOLID EQU 1
DEF BLANK EQU 2
DEF COUNT EQU 11 - DEF(TEN)

SECTION "Variables", WRAM0
ticks: db

SECTION "VBlank", ROM0[$0040]
    reti

SECTION "Main", ROM0
main:
    fill_memory VRAM_START + SOLID * TILE_BYTES, TILE_BYTES, $FF
    fill_memory shadow_oam, OAM_OBJECTS * OBJECT_BYTES, 0
    ld [ticks], a
    ld de, objects
    ld hl, shadow_oam
    ld bc, COUNT * OBJECT_BYTES
    call copy16
    call install_oam_dma
    call send_objects
    set_register rLCDC, SHOW_ALL ^ (DEF(DISABLED) * LCDC_OBJECTS)
    enable_interrupts IE_VBLANK
main_loop:
    halt
IF DEF(ROTATING_SLOWLY)
    ld hl, ticks
    inc [hl]
    ld a, [hl]
    and 7
    jr nz, main_loop
ENDC
IF DEF(ROTATING) || DEF(ROTATING_SLOWLY)
    call rotate
ELIF DEF(SHUFFLED)
    ; The last object stays last, but in another slot each time.
    ld hl, shadow_oam + 10 * OBJECT_BYTES
    ld de, shadow_oam + 20 * OBJECT_BYTES
    REPT OBJECT_BYTES
        ld b, [hl]
        ld a, [de]
        ld [hl+], a
        ld a, b
        ld [de], a
        inc e
    ENDR
ELIF DEF(MOVING)
    FOR slot, COUNT
        ld hl, shadow_oam + slot * OBJECT_BYTES
        inc [hl]
    ENDR
ENDC
IF !DEF(SENT_ONCE)
    call send_objects
ENDC
    jr main_loop

send_objects:
    jp oam_dma

; Each object takes the X of the next.
rotate:
    ld a, [shadow_oam + 1]
    FOR slot, COUNT - 1, -1, -1
        ld hl, shadow_oam + slot * OBJECT_BYTES + 1
        ld b, [hl]
        ld [hl], a
        ld a, b
    ENDR
    ret

objects:
FOR slot, COUNT
    DEF X = 16 + slot * 8
    DEF TILE = SOLID
    IF (slot < 3 && DEF(HIDDEN_BY_X)) || (slot == 10 && DEF(OFF_SCREEN))
        DEF X = 0
    ELIF slot == 10 && DEF(COVERED)
        DEF X = 16
    ELIF (slot == 10 && DEF(TRANSPARENT)) || (slot < 10 && DEF(MASKED))
        DEF TILE = BLANK
    ENDC
    db 40 + OBJECT_Y_OFFSET, X, TILE, 0
ENDR
