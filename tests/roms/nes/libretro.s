; Keeps the first 16 bits that each controller port gives, at $00 and $02, first bit lowest.

.include "start.inc"
ines_header 0, 2, 1, 0

.zeropage
ports: .res 4

.code
main:
    set_register PPUCTRL, CTRL_NMI
main_loop:
    jmp main_loop

nmi:
    set_register JOY1, 1
    set_register JOY1, 0
    ldx #16
:   lda JOY1
    lsr
    ror ports + 1
    ror ports
    lda JOY2
    lsr
    ror ports + 3
    ror ports + 2
    dex
    bne :-
irq:
    rti
