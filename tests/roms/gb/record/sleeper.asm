; Never reads the pad: it waits for the joypad interrupt, counts that, and sounds a tone.

INCLUDE "start.inc"

SECTION "Variables", HRAM
wakings: db

SECTION "Joypad", ROM0[$0060]
    ld hl, wakings
    inc [hl]
    reti

SECTION "Main", ROM0
main:
    set_register wakings, 0
    set_register rP1, P1_BUTTONS
    set_register rIF, 0
    set_register rIE, IE_JOYPAD
    ei
main_loop:
    ldh a, [wakings]
    and a
    jr z, main_loop
    set_register rNR52, $80
    set_register rNR51, $FF
    set_register rNR50, $77
    set_register rNR22, $F0
    set_register rNR24, $87
:   jr :-
