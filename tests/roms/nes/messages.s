; Prints through $401B, and leaves its last line unfinished.

.include "start.inc"
ines_header 0, 2, 1, 0

.code
main:
    ldx #0
print:
    lda text, x
    sta $401B
    inx
    cpx #text_end - text
    bne print
main_loop:
    jmp main_loop

nmi:
irq:
    rti

text:
    .byte 0, "100%A% ready", 13, 10, 10, "a string", 0, "unfinished"
text_end:
