; Gives every frame its own picture, which depends on all buttons so far and on `split`.
; Select blanks the screen for a frame and a half. The save counts boots.
;! rgbfix: -c -m MBC3+TIMER+RAM+BATTERY -r 3

INCLUDE "start.inc"

SECTION "Variables", WRAM0[$C000]
frames: db
buttons: db ; directions in the high half
scroll: db
split: db ; the scroll of the lower half
hours: db
untouched: db

SECTION "VBlank", ROM0[$0040]
    reti

SECTION "Middle", ROM0[$0200]
at_line_40:
    ret

SECTION "Main", ROM0
main:
    xor a
    ld hl, frames
    REPT 4
        ld [hl+], a
    ENDR
    ld [rRAMB], a
    ld a, $0A
    ld [rRAMG], a
    ld hl, CART_RAM
    inc [hl]
    ld a, $0A ; the clock's hours
    ld [rRAMB], a
    xor a
    ld [$6000], a
    inc a
    ld [$6000], a
    ld a, [hl]
    ld [hours], a
    ld a, 2
    ld [rRAMB], a
    ld [hl], $22
    set_register rSVBK, 3
    ld a, $33
    ld [$D000], a

    ld hl, VRAM_START
:   ld a, l
    swap a
    add h
    xor l
    ld [hl+], a
    bit 5, h
    jr z, :-
    set_register rBCPS, PALETTE_AUTO_INCREMENT
    FOR shade, 8
        set_register rBCPD, shade * 29
    ENDR
    set_register rIE, IE_VBLANK
    set_register rIF, 0
    ei
show:
    set_register rLCDC, LCDC_ON | LCDC_TILES_8000 | LCDC_BACKGROUND
main_loop:
    wait_for_line 40
    call at_line_40
    wait_for_line 72
    ld a, [split]
    ldh [rSCX], a
    halt

    set_register rP1, P1_DIRECTIONS
    call read_keys
    swap a
    ld b, a
    set_register rP1, P1_BUTTONS
    call read_keys
    or b
    ld hl, frames
    inc [hl]
    inc hl
    ld [hl+], a
    ld b, a
    scf
    adc [hl]
    ld [hl], a
    ldh [rSCX], a
    bit 2, b
    jr z, main_loop

    set_register rLCDC, 0
    ld bc, 17556 * 3 / 2 / 7
:   dec bc
    ld a, b
    or c
    jr nz, :-
    jr show

read_keys:
    REPT 6
        ldh a, [rP1]
    ENDR
    cpl
    and $0F
    ret
