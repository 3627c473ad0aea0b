; `show` turns sprites on, some time after OAM was filled.
;! variants: stale sent-again lag-frames background-first longer-blank

.include "scene.inc"

main:
    jsr clear_screen
    set_register shadow_oam, 100
    set_register shadow_oam + 1, SOLID
    wait_for_vblank
    jsr send_sprites
    reset_scroll
.if .defined(STALE) .or .defined(SENT_AGAIN)
    wait_for_vblank
    wait_for_vblank
.endif
.if .defined(SENT_AGAIN)
    jsr send_sprites
.elseif .defined(BACKGROUND_FIRST)
    set_register PPUMASK, MASK_BACKGROUND
    wait_for_vblank
    wait_for_vblank
.elseif .defined(LONGER_BLANK)
    spend_lines 30
.endif
    jsr show
    jmp idle

.proc show
    set_register PPUMASK, SHOW_ALL
    rts
.endproc

nmi:
irq:
    rti
