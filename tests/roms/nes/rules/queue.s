; The NMI flushes a queue of single writes, each with its own address.
;! variants: forty seventy

.include "scene.inc"

WRITES = 40 + 30 * .defined(SEVENTY)

main:
    jsr clear_screen
    jsr turn_on
    set_register PPUCTRL, CTRL_NMI
    jmp idle

.proc nmi
    jsr send_sprites
    jsr flush_queue
    reset_scroll
    set_register PPUCTRL, 0
.endproc
irq:
    rti

.proc flush_queue
    ldx #0
next:
    .repeat 3, field
        lda queue, x
        sta PPUADDR + field / 2
        inx
    .endrepeat
    cpx #3 * ::WRITES
    bne next
    rts
.endproc

queue:
.repeat WRITES, index
    .byte >NAMETABLE_0, index, SOLID
.endrepeat
