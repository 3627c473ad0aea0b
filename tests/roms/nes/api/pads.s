; Reads 24 bits from each controller port on every frame, the first into bit 7 of the first byte.
; While A is held on the first pad, saves the bytes 1 to 8.

.include "start.inc"
ines_header 0, 2, 1, 2

.zeropage
port1: .res 3
port2: .res 3

.code
main:
    ldx #5
    lda #0
:   sta port1,x
    dex
    bpl :-
    set_register PPUCTRL, CTRL_NMI
main_loop:
    jmp main_loop

nmi:
    set_register JOY1, 1
    set_register JOY1, 0
    ldx #0
next_byte:
    ldy #8
:   lda JOY1
    lsr
    rol port1,x
    lda JOY2
    lsr
    rol port2,x
    dey
    bne :-
    inx
    cpx #3
    bne next_byte
    bit port1
    bpl irq
    ldx #1
:   txa
    sta $6000 - 1,x
    inx
    cpx #9
    bne :-
irq:
    rti
