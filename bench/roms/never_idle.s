; Never waits: it churns RAM through a subroutine, under a scrolling picture with 64 sprites and a
; sounding note, so that no frame can be skipped.

.include "start.inc"
ines_header 0, 2, 1, 0

sprites = $0200
numbers = $0300

.zeropage
scroll: .res 1
last:   .res 1

; Fills pages of video memory with the numbers from 0 to 255.
.macro fill_video address, pages
    set_ppu_address address
    ldy #pages
:   stx PPUDATA
    inx
    bne :-
    dey
    bne :-
.endmacro

.segment "CHR"
.repeat $2000, offset
    .byte <(offset * 7)
.endrepeat

.code
main:
    ldx #0
    stx scroll
    stx last
:   txa
    sta sprites, x
    sta numbers, x
    inx
    bne :-
    fill_video $2000, $10
    set_ppu_address PALETTE
:   txa
    and #$0B
    sta PPUDATA
    inx
    cpx #32
    bne :-

    set_register SND_CHN, $01
    set_register $4000, $BF
    set_register $4001, $00
    set_register $4002, $FD
    set_register $4003, $00
    start_nmi CTRL_NMI
main_loop:
    jsr churn
    inx
    jmp main_loop

churn:
    lda numbers, x
    adc last
    asl
    bcc :+
    eor #$1D
:   sta numbers, x
    sta last
    rts

nmi:
    pha
    set_register OAMADDR, 0
    set_register OAMDMA, >sprites
    set_register PPUCTRL, CTRL_NMI
    inc scroll
    lda scroll
    sta PPUSCROLL
    set_register PPUSCROLL, 0
    set_register PPUMASK, MASK_SPRITES | MASK_BACKGROUND
    pla
irq:
    rti
