; Notes what the two pads held at each of its first 256 reads, one read a frame. The slow build
; loads for 20 frames longer, and then lags on every eighth frame.
;! variants: plain slow

.include "start.inc"
ines_header 0, 2, 1, 0

first_pad = $0300
second_pad = $0400

.zeropage
reads: .res 1
ticks: .res 1

.code
main:
    lda #0
    sta reads
    sta ticks
    tax
:   sta first_pad,x
    sta second_pad,x
    inx
    bne :-
    set_register PPUCTRL, CTRL_NMI
.ifdef SLOW
    ldx #20
:   jsr wait_for_frame
    dex
    bne :-
.endif
main_loop:
    jsr wait_for_frame
.ifdef SLOW
    and #7
    beq main_loop
.endif
    set_register JOY1, 1
    set_register JOY1, 0
    ldx reads
    ldy #8
:   lda JOY1
    lsr
    rol first_pad,x
    lda JOY2
    lsr
    rol second_pad,x
    dey
    bne :-
    inc reads
    bne main_loop
:   jmp :-

wait_for_frame:
    lda ticks
:   cmp ticks
    beq :-
    rts

nmi:
    inc ticks
irq:
    rti
