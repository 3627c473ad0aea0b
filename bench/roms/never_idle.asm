; Never halts or waits: it churns work RAM through a subroutine, under a scrolling picture with forty
; objects and a sounding note, so that no frame can be skipped.

INCLUDE "start.inc"

SECTION "Objects", WRAM0[$C000]
objects: ds OAM_OBJECTS * OBJECT_BYTES

SECTION "Numbers", WRAM0[$C100]
numbers: ds $100

SECTION "DMA", HRAM
copy_objects: ds 8

SECTION "VBlank", ROM0[$0040]
    jp vblank

SECTION "Main", ROM0
main:
    ld hl, objects
:   ld a, l
    ld [hl+], a
    cp OAM_OBJECTS * OBJECT_BYTES - 1
    jr nz, :-

    ld hl, numbers
:   ld [hl], l
    inc l
    jr nz, :-

    ld hl, VRAM_START
:   ld a, l
    ld [hl+], a
    bit 5, h
    jr z, :-

    ld hl, copy_objects_code
    ld c, LOW(copy_objects)
    REPT 8
        ld a, [hl+]
        ldh [c], a
        inc c
    ENDR

    set_register rNR52, $80
    set_register rNR51, $FF
    set_register rNR50, $77
    set_register rNR22, $F0
    set_register rNR24, $87
    set_register rLCDC, LCDC_ON | LCDC_TILES_8000 | LCDC_OBJECTS | LCDC_BACKGROUND
    set_register rIF, 0
    set_register rIE, IE_VBLANK
    ei
    ld hl, numbers
    ld b, l
main_loop:
    call churn
    inc l
    jr main_loop

churn:
    ld a, [hl]
    add b
    rlca
    jr nc, :+
    xor $1D
:   inc a
    ld [hl], a
    ld b, a
    ret

vblank:
    push af
    ld a, HIGH(objects)
    call copy_objects
    ldh a, [rSCX]
    inc a
    ldh [rSCX], a
    pop af
    reti

copy_objects_code:
    ldh [rDMA], a
    ld a, 40
:   dec a
    jr nz, :-
    ret
