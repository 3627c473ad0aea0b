; `go_wrong` loses the CPU, or only seems to.
;! variants: locking-opcode unmatched-push no-return into-io open-bus wrong-bank
;! variants: code-in-ram own-restart
;! rgbfix: -m MBC5

INCLUDE "scene.inc"

SECTION "Variables", WRAM0
routine: db

SECTION "Restart", ROM0[$0038]
IF DEF(OWN_RESTART)
    ret
ELSE
    db $FF ; as padding leaves it
ENDC

SECTION "Main", ROM0[$0200]
main:
    set_register rLCDC, SHOW_ALL
    call go_wrong
    jp idle

go_wrong:
IF DEF(LOCKING_OPCODE)
    db $D3
ELIF DEF(UNMATCHED_PUSH)
    ld hl, $3000
    push hl
ELIF DEF(INTO_IO)
    jp rSCY
ELIF DEF(OPEN_BUS)
    jp CART_RAM
ELIF DEF(WRONG_BANK)
    ld a, 2
    ld [rROMB], a
    call far_routine
ELIF DEF(CODE_IN_RAM)
    ld a, $C9 ; ret
    ld [routine], a
    call routine
ELIF DEF(OWN_RESTART)
    rst $38
    rst $38
ENDC
IF DEF(NO_RETURN)
    nop
ELSE
    ret
ENDC
    db $FF

SECTION "Far", ROMX[$4100], BANK[1]
far_routine:
    ret

SECTION "Farther", ROMX[$4000], BANK[2]
far_data:
    db 0
