; A row of sprites on lines 40 to 47, sent by OAM DMA in each NMI.
;! variants: eight nine rotating transparent covered clipped disabled masked

.include "scene.inc"

COUNT = 9 - .defined(EIGHT)

main:
    jsr clear_screen
    ldx #COUNT * 4 - 1
:   lda sprites, x
    sta shadow_oam, x
    dex
    bpl :-
    jsr turn_on
.ifdef DISABLED
    set_register PPUMASK, MASK_BACKGROUND
.elseif .defined(CLIPPED)
    set_register PPUMASK, SHOW_ALL & ~$04
.endif
    set_register PPUCTRL, CTRL_NMI
    jmp idle

nmi:
    jsr send_sprites
.ifdef ROTATING
    ; Each sprite takes the X of the next.
    lda shadow_oam + 3
    .repeat COUNT, slot
        ldx shadow_oam + (COUNT - 1 - slot) * 4 + 3
        sta shadow_oam + (COUNT - 1 - slot) * 4 + 3
        txa
    .endrepeat
.endif
irq:
    rti

sprites:
.repeat 8, slot
    .byte 39, SOLID - .defined(MASKED), 0, 16 + slot * 8
.endrepeat
.if .defined(COVERED)
    .byte 39, SOLID, 0, 16
.elseif .defined(CLIPPED)
    .byte 39, SOLID, 0, 0
.else
    .byte 39, SOLID - .defined(TRANSPARENT), 0, 100
.endif
