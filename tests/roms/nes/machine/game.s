; Shows video memory as it powered on, under a scroll that depends on all buttons so far, and keeps
; 24 bits from each port. The save counts boots: upwards in battery RAM, and by clearing bits in
; the flash of the GTROM.
;! variants: plain gtrom

.include "start.inc"
.ifdef GTROM
    ines_header 111, 2, 0, 8
.else
    ines_header 1, 2, 0, 3
.endif

.zeropage
frames: .res 1
buttons: .res 1 ; A in the top bit
scroll: .res 1
mask: .res 1
boots: .res 1
untouched: .res 1
ports: .res 6 ; three bytes of each

FLASH_BYTE = $F000
RAM_ROUTINE = $0300

.code
main:
    set_register frames, 0
    sta scroll
.ifdef GTROM
    sta $5000
    ldx #write_flash_end - write_flash - 1
:   lda write_flash, x
    sta RAM_ROUTINE, x
    dex
    bpl :-
    lda FLASH_BYTE
    asl
    sta boots
    jsr RAM_ROUTINE
.else
    set_register $8000, $80
    lda #%01110 ; vertical mirroring
    .repeat 5
        sta $8000
        lsr
    .endrepeat
    inc $6000
    lda $6000
    sta boots
.endif
    set_register mask, MASK_BACKGROUND
    bit PPUSTATUS
    set_register PPUCTRL, CTRL_NMI
main_loop:
    jmp main_loop

; Flash cannot be read while it is busy, so this runs from RAM.
write_flash:
    set_register $D555, $AA
    set_register $AAAA, $55
    set_register $D555, $A0
    lda boots
    sta FLASH_BYTE
:   cmp FLASH_BYTE
    bne :-
    rts
write_flash_end:

nmi:
    inc frames
    set_register JOY1, 1
    set_register JOY1, 0
    ldx #0
next_byte:
    ldy #8
:   lda JOY1
    lsr
    rol ports, x
    lda JOY2
    lsr
    rol ports + 3, x
    dey
    bne :-
    inx
    cpx #3
    bne next_byte

    lda ports
    sta buttons
    sec
    adc scroll
    sta scroll
    sta PPUSCROLL
    set_register PPUSCROLL, 0
    set_register PPUCTRL, CTRL_NMI
    lda mask
    sta PPUMASK
irq:
    rti
