; What the ROMs for the rules share.

INCLUDE "start.inc"

DEF SHOW_ALL EQU LCDC_ON | LCDC_TILES_8000 | LCDC_OBJECTS | LCDC_BACKGROUND
DEF SPARE_TILES EQU $8800 ; never on screen

MACRO spend ; cycles; changes b
    IF (\1) > 1000
        spend 1000
        spend (\1) - 1000
    ELIF (\1) > 4
        ld b, ((\1) - 1) / 4
    :   dec b
        jr nz, :-
        ds ((\1) - 1) % 4, 0
    ELSE
        ds \1, 0
    ENDC
ENDM

MACRO wait_for_mode ; mode, from its start
:   ldh a, [rSTAT]
    and STAT_MODE
    cp \1
    jr z, :-
:   ldh a, [rSTAT]
    and STAT_MODE
    cp \1
    jr nz, :-
ENDM

MACRO wait_until_free ; until VRAM is
:   ldh a, [rSTAT]
    and STAT_BUSY
    jr nz, :-
ENDM

MACRO enable_interrupts ; which
    set_register rIF, 0
    set_register rIE, \1
    ei
ENDM

MACRO fill_memory ; address, count from 1 to 256, value
    ld hl, \1
    ld b, LOW(\2)
    ld a, \3
    call fill
ENDM

PUSHS "Scene", ROM0
fill:
    ld [hl+], a
    dec b
    jr nz, fill
    ret

; From de to hl, bc bytes, in 13 cycles each.
copy16:
    ld a, [de]
    ld [hl+], a
    inc de
    dec bc
    ld a, b
    or c
    jr nz, copy16
    ret

idle:
    jr idle

install_oam_dma:
    ld de, oam_dma_code
    ld hl, oam_dma
    ld bc, oam_dma.end - oam_dma
    jp copy16

oam_dma_code:
LOAD "OAM DMA", HRAM
oam_dma:
    ld a, HIGH(shadow_oam)
    ldh [rDMA], a
IF DEF(DURING_DMA)
    ld [OAM_START], a
ENDC
    ld a, OAM_OBJECTS
:   dec a
    jr nz, :-
    ret
.end:
ENDL
POPS

PUSHS "Shadow OAM", WRAM0[$C100]
shadow_oam:
    ds OAM_OBJECTS * OBJECT_BYTES
after_shadow_oam:
    ds 16
POPS
