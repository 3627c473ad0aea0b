; One upload in VBlank, after which `lost` holds how many of its bytes did not arrive.
;! variants: fits spills unrolled same-value from-main interrupted two-callers
;! variants: last-cycle one-cycle-late long-handler stat-wait after-wait no-wait

INCLUDE "scene.inc"

DEF SIZE = 200
IF DEF(FITS) || DEF(LONG_HANDLER) || DEF(AFTER_WAIT) || DEF(NO_WAIT)
    DEF SIZE = 64
ELIF DEF(LAST_CYCLE) || DEF(ONE_CYCLE_LATE)
    DEF SIZE = 1
ENDC

SECTION "Variables", WRAM0
lost: db

SECTION "VBlank", ROM0[$0040]
    jp vblank_handler

SECTION "Timer", ROM0[$0050]
    jp timer_handler

SECTION "Main", ROM0
main:
    set_register rLCDC, SHOW_ALL
IF DEF(FROM_MAIN) || DEF(INTERRUPTED) || DEF(AFTER_WAIT) || DEF(NO_WAIT)
    set_register rTAC, %111 ; an interrupt 128 to 192 cycles after TIMA is set below
    wait_for_line SCREEN_HEIGHT
    IF DEF(INTERRUPTED)
        set_register rTIMA, -3
        enable_interrupts IE_TIMER
    ENDC
    call upload_sprite
ELSE
    enable_interrupts IE_VBLANK
    halt
ENDC
    di

IF DEF(TWO_CALLERS)
    wait_for_line SCREEN_HEIGHT
    call upload_font
ELIF DEF(AFTER_WAIT)
    wait_for_line 10
    spend 25
    call stray_write
ELIF DEF(NO_WAIT)
    spend 17556 + 300 ; to mode 3, early in the frame after next
    call stray_write
ENDC

count_lost:
    wait_for_line SCREEN_HEIGHT
    set_register rLCDC, 0
    ld hl, SPARE_TILES
    ld bc, SIZE << 8
.next:
    ld a, [tiles]
    cp [hl]
    inc hl
    jr z, :+
    inc c
:   dec b
    jr nz, .next
    ld a, c
    ld [lost], a
    jp idle

vblank_handler:
    call upload_sprite
IF DEF(LONG_HANDLER)
    spend 3000
ENDC
    reti

timer_handler:
    push af
    ldh a, [rSTAT]
    pop af
    reti

upload_sprite:
    ld de, tiles
    ld hl, SPARE_TILES
IF DEF(UNROLLED)
    REPT SIZE
        ld a, [de]
        ld [hl+], a
        ds 4, 0
    ENDR
ELIF DEF(LAST_CYCLE) || DEF(ONE_CYCLE_LATE)
    ld a, [hl] ; begins the run
    ld a, [de]
    spend 1133 + DEF(ONE_CYCLE_LATE)
    ld [hl], a
ELIF DEF(STAT_WAIT)
    ld b, SIZE
.next:
    wait_until_free
    ld a, [de]
    ld [hl+], a
    dec b
    jr nz, .next
ELSE
    ld bc, SIZE
    call copy16
ENDC
    ret

upload_font:
    ld de, tiles
    ld hl, SPARE_TILES + $100
    ld bc, SIZE
    call copy16
    ret

stray_write:
    ld a, 1
    ld [SPARE_TILES + $100], a
    ret

tiles:
    ds SIZE, !DEF(SAME_VALUE) * $A5
