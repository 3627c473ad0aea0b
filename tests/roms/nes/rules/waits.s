; `wait` waits, perhaps for ever.
;! variants: no-hit hit flag-without-nmi flag

.include "scene.inc"

.zeropage
nmi_came: .res 1

.code
main:
    jsr clear_screen
    set_ppu_address NAMETABLE_0 + 4 * 32 + 4
    lda #SOLID - .defined(NO_HIT)
    sta PPUDATA
    set_register shadow_oam, 32
    sta shadow_oam + 3
    set_register {shadow_oam + 1}, SOLID
    set_register {shadow_oam + 2}, 0
    sta nmi_came
    jsr turn_on
.ifndef FLAG_WITHOUT_NMI
    set_register PPUCTRL, CTRL_NMI
.endif
    jsr wait
    jmp idle

.proc wait
.if .defined(HIT) || .defined(NO_HIT)
:   bit PPUSTATUS
    bvc :-
.else
:   lda nmi_came
    beq :-
.endif
    rts
.endproc

nmi:
    jsr send_sprites
    inc nmi_came
irq:
    rti
