; A tiny game for the tests of the commands and the Lua API. One black tile lies at (16, 8), and a
; black object at (40, 50) moves a pixel for each frame of Right. Select saves the bytes 1 to 8,
; Start says "hi" on the serial port and hits a breakpoint, and B switches the LCD off mid-screen.
;! variants: plain moved
;! rgbfix: -c -m MBC5+RAM+BATTERY -r 2

INCLUDE "start.inc"

SECTION "Objects", WRAM0[$C000]
objects: ds OAM_OBJECTS * OBJECT_BYTES

SECTION "Variables", WRAM0[$C100]
ticks: dw
held: db
pressed: db
a_presses: db
pad_mask: db ; the pad is read on frames where ticks & pad_mask is 0
is_deaf: db
variables_end:
never_cleared: ds 4

SECTION "Save", SRAM[$A000], BANK[0]
saved: ds 8

SECTION "VBlank", ROM0[$0040]
    reti

SECTION "Main", ROM0
IF DEF(MOVED)
    ds 37
ENDC
main:
    ld hl, objects
    ld bc, variables_end - objects
:   xor a
    ld [hl+], a
    dec bc
    ld a, b
    or c
    jr nz, :-
    ld hl, dma_code
    ld bc, (dma_code_end - dma_code) << 8 | LOW(copy_objects)
:   ld a, [hl+]
    ldh [c], a
    inc c
    dec b
    jr nz, :-

    ld hl, VRAM_START + TILE_BYTES
    ld a, $FF
    REPT TILE_BYTES
        ld [hl+], a
    ENDR
    ld a, 1
    ld [TILE_MAP_0 + MAP_COLUMNS + 2], a
    ld [objects + 2], a
    ld a, 50 + OBJECT_Y_OFFSET
    ld [objects], a
    ld a, 40 + OBJECT_X_OFFSET
    ld [objects + 1], a
    set_register rBCPS, PALETTE_AUTO_INCREMENT | 6
    ldh [rOCPS], a
    xor a
    REPT 2
        ldh [rBCPD], a
        ldh [rOCPD], a
    ENDR
    ld a, $0A
    ld [rRAMG], a
    call screen_on
    set_register rIF, 0
    set_register rIE, IE_VBLANK
    ei

main_loop:
    halt
    call copy_objects
    ld hl, ticks
    inc [hl]
    ld b, [hl]
    jr nz, :+
    inc hl
    inc [hl]
:   ld a, [pad_mask]
    and b
    ld hl, is_deaf
    or [hl]
    call z, obey_pad
    jr main_loop

obey_pad:
    set_register rP1, P1_DIRECTIONS
    ldh a, [rP1]
    or $F0
    swap a
    ld b, a
    set_register rP1, P1_BUTTONS
    ldh a, [rP1]
    or $F0
    and b
    cpl
    ld b, a
    ld a, [held]
    cpl
    and b
    ld [pressed], a
    ld a, b
    ld [held], a
    bit 4, a
    call nz, walk
    ld a, [pressed]
    rra
    jr c, count_press
    rra
    jr c, switch_off
    rra
    jr c, save
    rra
    ret nc
greet:
    FOR index, 2
        set_register rSB, STRBYTE("hi", index)
        set_register rSC, $81
:       ldh a, [rSC]
        add a
        jr c, :-
    ENDR
    ld b, 42
    ld b, b
    ld b, 0
    ret

walk:
    ld hl, objects + 1
    inc [hl]
    ret

count_press:
    ld hl, a_presses
    inc [hl]
    ret

save:
    ld hl, saved
    ld a, 1
:   ld [hl+], a
    inc a
    cp 9
    jr nz, :-
    ret

switch_off:
    wait_for_line 60
    set_register rLCDC, 0
screen_on:
    set_register rLCDC, LCDC_ON | LCDC_TILES_8000 | LCDC_OBJECTS | LCDC_BACKGROUND
    ret

dma_code:
LOAD "DMA", HRAM
copy_objects:
    set_register rDMA, HIGH(objects)
    ld a, OAM_OBJECTS
:   dec a
    jr nz, :-
    ret
ENDL
dma_code_end:
