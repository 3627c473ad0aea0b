; The buttons, as one byte in which a set bit is a button that is down.

DEF PAD_A EQU $01
DEF PAD_B EQU $02
DEF PAD_SELECT EQU $04
DEF PAD_START EQU $08
DEF PAD_RIGHT EQU $10
DEF PAD_LEFT EQU $20
DEF PAD_UP EQU $40
DEF PAD_DOWN EQU $80
DEF PAD_DIRECTIONS EQU PAD_RIGHT | PAD_LEFT | PAD_UP | PAD_DOWN

SECTION "Joypad variables", WRAM0
held_buttons: db
new_buttons: db ; those that went down in this frame

SECTION "Joypad", ROM0

init_joypad:
    xor a
    ld [held_buttons], a
    ret

read_joypad:
    ld a, P1_DIRECTIONS
    call .read_half
    swap a
    ld b, a
    ld a, P1_BUTTONS
    call .read_half
    or b
    ld b, a
    ld a, P1_NONE
    ldh [rP1], a

    ld a, [held_buttons]
    cpl
    and b
    ld [new_buttons], a
    ld a, b
    ld [held_buttons], a
    ret

.read_half:
    ldh [rP1], a
REPT 4
    ldh a, [rP1] ; the lines take a few cycles to settle
ENDR
    cpl
    and $0F
    ret
