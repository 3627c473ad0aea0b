; Reports as blargg's test ROMs do. In memory, it asks for a reset and then gives the code 3.
;! variants: plain serial
;! rgbfix: -m MBC5+RAM+BATTERY -r 2

INCLUDE "start.inc"

SECTION "Main", ROM0
main:
IF DEF(SERIAL)
    ld hl, words
:   ld a, [hl+]
    and a
    jr z, finish
    ldh [rSB], a
    set_register rSC, $81
:   ldh a, [rSC]
    add a
    jr c, :-
    jr :--
words: db "Failed #7\n", 0
ELSE
    ld a, $0A
    ld [rRAMG], a
    ld a, [CART_RAM + 1]
    cp $DE
    ld a, 3
    jr z, :+
    ld hl, CART_RAM + 1
    FOR index, 6
        ld a, [report + index]
        ld [hl+], a
    ENDR
    ld a, $81
:   ld [CART_RAM], a
    jr finish
report: db $DE, $B0, $61, "no", 0
ENDC
finish:
    jr finish
