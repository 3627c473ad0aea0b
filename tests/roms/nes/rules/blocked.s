; `access` touches the PPU's memory in mid-picture, on each of five frames.
;! variants: write read same-value forced-blank oam-write oam-dma oam-read

.include "scene.inc"

.zeropage
frames_left: .res 1

.code
main:
    jsr clear_screen
    jsr turn_on
    set_register frames_left, 5
next_frame:
    wait_for_vblank
    spend_lines 60
    jsr access
    wait_for_vblank
    jsr repair
    dec frames_left
    bne next_frame
    jmp idle

.proc access
.if .defined(READ)
    lda PPUDATA
.elseif .defined(SAME_VALUE)
    set_register PPUDATA, BLANK
.elseif .defined(OAM_WRITE)
    set_register OAMDATA, HIDDEN
.elseif .defined(OAM_DMA)
    jsr send_sprites
.elseif .defined(OAM_READ)
    lda OAMDATA
.else
    .ifdef FORCED_BLANK
        set_register PPUMASK, 0
        set_ppu_address NAMETABLE_0
    .endif
    set_register PPUDATA, $55
.endif
    rts
.endproc

.proc repair
    jsr send_sprites
    reset_scroll
    set_register PPUMASK, SHOW_ALL
    rts
.endproc

nmi:
irq:
    rti
