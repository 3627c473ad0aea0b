; Eight presses in the right order jam the CPU; a wrong press starts over.

.include "start.inc"
ines_header 0, 2, 1, 0

.zeropage
frames: .res 1
held: .res 1
before: .res 1
progress: .res 1

.code
main:
    lda #0
    sta frames
    sta held
    sta progress
    set_register PPUCTRL, CTRL_NMI
main_loop:
    lda frames
:   cmp frames
    beq :-
    jsr read_pad
    beq main_loop
    ldx progress
    ldy #0
    sty progress
    cmp code, x
    bne main_loop
    inx
    stx progress
    cpx #8
    bne main_loop
cheat:
    .byte $02

; Returns the buttons that have just gone down.
read_pad:
    lda held
    sta before
    set_register $4016, 1
    sta held
    lsr a
    sta $4016
:   lda $4016
    lsr a
    rol held
    bcc :-
    lda before
    eor #$FF
    and held
    rts

code:
    .byte $01, $80, $80, $04, $10, $40, $02, $08

nmi:
    inc frames
irq:
    rti
