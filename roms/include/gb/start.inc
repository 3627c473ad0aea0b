; Start-up code for small ROMs. Jumps to `main` with interrupts and the LCD off; with VRAM, OAM and
; the colour palettes cleared (to white); and with the stack at the top of WRAM0. RAM is left as it
; powered on. The interrupt vectors are the program's to fill.

INCLUDE "hardware.inc"

MACRO set_register ; register, value
    ld a, \2
    ldh [\1], a
ENDM

MACRO wait_for_line ; line
:   ldh a, [rLY]
    cp \1
    jr nz, :-
ENDM

PUSHS "Header", ROM0[$0100]
    nop
    jp start
    ds $0150 - @, 0
POPS

PUSHS "Stack", WRAM0[$CF00]
stack:
    ds $100
.end:
POPS

PUSHS "Start", ROM0
start:
    di
    ld sp, stack.end
    wait_for_line SCREEN_HEIGHT
    set_register rLCDC, 0

    set_register rVBK, 1
    call clear_vram_bank
    set_register rVBK, 0
    call clear_vram_bank
    ld hl, OAM_START
    ld b, OAM_OBJECTS * OBJECT_BYTES
:   ld [hl+], a
    dec b
    jr nz, :-

    ld a, %11100100
    ldh [rBGP], a
    ldh [rOBP0], a
    ldh [rOBP1], a
    set_register rBCPS, PALETTE_AUTO_INCREMENT
    ldh [rOCPS], a
    ld a, $FF
    ld b, 64
:   ldh [rBCPD], a
    ldh [rOCPD], a
    dec b
    jr nz, :-
    jp main

clear_vram_bank:
    ld hl, VRAM_START
    xor a
:
    REPT 8
        ld [hl+], a
    ENDR
    bit 5, h
    jr z, :-
    ret
POPS
