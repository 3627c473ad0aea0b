; A copy to VRAM that starts in VBlank and runs far past it. The ROM then switches the LCD off,
; reads VRAM back, and leaves in `lost` the number of bytes that never arrived.
; Scrolling and objects make mode 3 longer, so each variant loses other bytes.
;! variants: plain scrolled objects double-speed
;! rgbfix: --color-compatible

INCLUDE "start.inc"

DEF COPY_START EQU $8800
DEF COPY_BYTES EQU 1024

SECTION "Variables", WRAM0
lost: dw

SECTION "VBlank", ROM0[$0040]
    call spill
    ret ; with interrupts still off, so that it happens once

SECTION "Main", ROM0
main:
IF DEF(SCROLLED)
    set_register rSCX, 5
ELIF DEF(OBJECTS)
    ld hl, OAM_START
    FOR object, 7
        ld a, OBJECT_Y_OFFSET + object * 3
        ld [hl+], a
        ld a, OBJECT_X_OFFSET + object * 19
        ld [hl+], a
        inc l
        inc l
    ENDR
ELIF DEF(DOUBLE_SPEED)
    set_register rIE, 0
    set_register rP1, P1_NONE
    set_register rKEY1, 1
    stop
ENDC
    set_register rLCDC, LCDC_ON | LCDC_TALL_OBJECTS | LCDC_OBJECTS | LCDC_BACKGROUND
    wait_for_line 100
    set_register rIF, 0
    set_register rIE, IE_VBLANK
    ei
    halt

    wait_for_line SCREEN_HEIGHT
    set_register rLCDC, 0
    call count_lost
    set_register rLCDC, LCDC_ON
counted:
    jr counted

; Eleven cycles a byte: as that shares no factor with a line's 114, writes land on every cycle.
spill:
    ld hl, COPY_START
    ld bc, COPY_BYTES
.next_byte:
    ld a, $FF
    ld [hl+], a
    dec bc
    ld a, b
    or c
    jr nz, .next_byte
    ret

count_lost:
    ld hl, COPY_START
    ld de, 0
.next_byte:
    ld a, [hl+]
    inc a
    jr z, .arrived
    inc de
.arrived:
    ld a, h
    cp HIGH(COPY_START + COPY_BYTES)
    jr nz, .next_byte
    ld hl, lost
    ld a, e
    ld [hl+], a
    ld [hl], d
    ret
