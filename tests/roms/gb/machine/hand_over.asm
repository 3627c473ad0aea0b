; Records from $C000 on all that it can see of the state in which it got control.
;! rgbfix: -c

INCLUDE "hardware.inc"

SECTION "Header", ROM0[$0100]
    jr start
    ds $0150 - @, 0

start:
    ld [$C000], sp
    ld sp, $C00A
    push af
    push bc
    push de
    push hl

    ; A turn takes 17 cycles, so the samples fall on every phase of the divider and of a line.
    ld hl, $C100
    ld b, 0
:   ldh a, [rDIV]
    ld [hl+], a
    ldh a, [rLY]
    ld [hl+], a
    ds 3, 0
    dec b
    jr nz, :-

    ld c, 0
:   ldh a, [c]
    ld [hl+], a
    inc c
    jr nz, :-

:   ldh a, [rLY]
    cp SCREEN_HEIGHT
    jr nz, :-
:   ld a, c
    ldh [rBCPS], a
    ldh [rOCPS], a
    ldh a, [rBCPD]
    ld [hl+], a
    ldh a, [rOCPD]
    ld [hl+], a
    inc c
    bit 5, c
    jr z, :-
:   jr :-
