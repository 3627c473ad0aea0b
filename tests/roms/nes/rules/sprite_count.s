; Fills the OAM buffer with blank sprites on each frame.
;! variants: sixty-four sixty-five cycling cycling-too-many drawn-twice constant-fill
;! variants: from-top-line

.include "scene.inc"

COUNT = 64 + (.defined(SIXTY_FIVE) || .defined(FROM_TOP_LINE) || .defined(CYCLING_TOO_MANY))
CYCLES = .defined(CYCLING) || .defined(CYCLING_TOO_MANY)

.zeropage
first_slot: .res 1

.code
main:
    set_register first_slot, 0
    jsr clear_screen
    jsr turn_on
    set_register PPUCTRL, CTRL_NMI
    jmp idle

nmi:
    jsr send_sprites
.ifdef CONSTANT_FILL
    jsr hide_sprites
    jsr hide_sprites
.elseif .defined(DRAWN_TWICE)
    jsr draw_crowd
.endif
    jsr draw_crowd
irq:
    rti

.proc draw_crowd
.if ::CYCLES
    lda first_slot
    clc
    adc #7 * 4
    sta first_slot
.endif
    ldx first_slot
    ldy #COUNT
next:
    jsr add_sprite
.if ::CYCLES
    ; Any odd step reaches every slot.
    txa
    clc
    adc #16 * 4
    tax
.endif
    dey
    bne next
    rts
.endproc

.proc add_sprite
    tya
.ifdef FROM_TOP_LINE
    eor #COUNT
.endif
    asl
    sta shadow_oam, x
    sta shadow_oam + 3, x
    lda #BLANK
    sta shadow_oam + 1, x
    sta shadow_oam + 2, x
    .repeat 4
        inx
    .endrepeat
    rts
.endproc
