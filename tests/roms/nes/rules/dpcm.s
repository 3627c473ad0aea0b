; Reads a port over and over while a sample plays.
;! variants: once video-read twice silent after-dma

.include "scene.inc"

DMC_LENGTH = $4013

.zeropage
buttons: .res 1

.code
main:
    jsr hide_sprites
    set_register DMC_FREQ, $4F ; the fastest, and looping
    set_register DMC_LENGTH, 1
.ifndef SILENT
    set_register SND_CHN, $10
.endif
loop:
    spend_lines 11
.if .defined(VIDEO_READ)
    jsr read_video
.elseif .defined(AFTER_DMA)
    jsr read_on_gets
.else
    jsr read_pad
.endif
.ifdef TWICE
again:
    lda buttons
    pha
    jsr read_pad
    pla
    cmp buttons
    bne again
.endif
    jmp loop

.proc read_video
    ldx #8
next:
    lda PPUDATA
    dex
    bne next
    rts
.endproc

.proc read_pad
    set_register JOY1, 1
    sta buttons
    set_register JOY1, 0
next:
    lda JOY1
    lsr a
    rol buttons
    bcc next
    rts
.endproc

; A sample halts the CPU on a put cycle. OAM DMA ends on one, and all of these reads are on gets.
.proc read_on_gets
    set_register OAMDMA, >shadow_oam
    set_register JOY1, 1
    set_register JOY1, 0
    sta buttons
    .repeat 8
        lda JOY1
    .endrepeat
    rts
.endproc

nmi:
irq:
    rti
