INCLUDE "scene.inc"

SECTION "Main", ROM0
main:
    set_register rLCDC, SHOW_ALL
IF DEF(IN_VBLANK) || DEF(TWICE)
    wait_for_line SCREEN_HEIGHT
ELIF DEF(LINE_153)
    wait_for_line 152
    wait_for_line 0
ELSE
    wait_for_line 50
ENDC
    call turn_off
IF DEF(TWICE)
    spend 2000
    call turn_off
ENDC
    jp idle

turn_off:
    set_register rLCDC, 0
    ret
