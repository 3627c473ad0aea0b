; Reports as blargg's test ROMs do: asks for a reset, and then passes.

.include "start.inc"
ines_header 0, 2, 1, 2

.code
main:
    lda $6001
    cmp #$DE
    beq was_reset
    ldx #report_end - report - 1
:   lda report,x
    sta $6000,x
    dex
    bpl :-
:   jmp :-
was_reset:
    set_register $6000, 0
:   jmp :-

report: .byte $81, $DE, $B0, $61, "ok", 0
report_end:

nmi:
irq:
    rti
