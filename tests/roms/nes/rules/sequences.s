; `set_bank` takes several writes, and the NMI handler uses the mapper too.
;! config: banks.cfg
;! variants: mmc1-cut mmc1-retried mmc1-left-alone mmc1-unchosen mmc3-cut mmc3-restored

.include "start.inc"

IS_MMC3 = .defined(MMC3_CUT) .or .defined(MMC3_RESTORED)
ines_header (1 + 3 * IS_MMC3), 4, 0, 0

.zeropage
interrupted: .res 1
selected: .res 1

.macro shift_in register
    .repeat 5
        sta register
        lsr a
    .endrepeat
.endmacro

.segment "FIRST"
level:
    .byte 1

.code
main:
.ifdef MMC1_UNCHOSEN
    lda level
.endif
    set_register selected, 0
    set_register PPUCTRL, CTRL_NMI
loop:
    jsr set_bank
.ifdef MMC1_CUT
    ldx #90 ; too long for the next call to count as a retry
:   dex
    bne :-
.endif
    jmp loop

.proc set_bank
.if ::IS_MMC3
    set_register selected, 6
    sta $8000
    set_register $8001, 1
.else
    set_register interrupted, 0
    set_register $8000, $80
    lda #2
    shift_in $E000
.ifdef MMC1_RETRIED
    lda interrupted
    bne set_bank
.endif
.endif
    rts
.endproc

nmi:
    pha
.if IS_MMC3
    set_register $8000, 0
    sta $8001
.ifdef MMC3_RESTORED
    lda selected
    sta $8000
.endif
.elseif .defined(MMC1_CUT) .or .defined(MMC1_RETRIED)
    set_register $8000, $80
    sta interrupted
    lda #1
    shift_in $E000
.endif
    pla
irq:
    rti
