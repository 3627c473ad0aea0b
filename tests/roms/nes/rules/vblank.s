; One upload, in the first NMI.
;! variants: fits spills late-dma long-handler forced-blank

.include "scene.inc"

.if .defined(SPILLS) || .defined(FORCED_BLANK)
    SIZE = 200
.else
    SIZE = 64
.endif

main:
    jsr clear_screen
    jsr turn_on
    set_register PPUCTRL, CTRL_NMI
    jmp idle

.proc nmi
.ifdef FORCED_BLANK
    set_register PPUMASK, 0
.endif
.ifndef LATE_DMA
    jsr send_sprites
.endif
    jsr upload
    reset_scroll
    set_register PPUCTRL, 0
    set_register PPUMASK, SHOW_ALL
.ifdef LATE_DMA
    spend_lines 12
    jsr send_sprites
.elseif .defined(LONG_HANDLER)
    spend_lines 60
.endif
.endproc
irq:
    rti

.proc upload
    set_ppu_address NAMETABLE_0
    ldx #SIZE
    lda #SOLID
next:
    sta PPUDATA ; the line that findings name
    nop
    dex
    bne next
    rts
.endproc
