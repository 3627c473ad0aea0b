; Reads an NES or an SNES pad, whichever is plugged in.

; An SNES pad's first eight buttons are these too, with its B for A and its Y for B.
PAD_A      = $80
PAD_B      = $40
PAD_SELECT = $20
PAD_START  = $10
PAD_UP     = $08
PAD_DOWN   = $04
PAD_LEFT   = $02
PAD_RIGHT  = $01

SNES_A = $80
SNES_X = $40
SNES_R = $10
SNES_SIGNATURE_BITS = $0F

.segment "ZEROPAGE"
buttons:      .res 1
pressed:      .res 1 ; those that were not held a frame ago
snes_buttons: .res 1

.segment "GAME"

.proc read_pad
    lda buttons
    eor #$FF
    sta pressed
    set_register JOY1, 1
    set_register JOY1, 0
    ldx #16
:   lda JOY1
    lsr
    rol snes_buttons
    rol buttons
    dex
    bne :-
    jsr add_snes_buttons
    lda pressed
    and buttons
    sta pressed
    rts
.endproc

; An SNES pad ends with four zeroes. An NES pad sends ones after its eight buttons, which would
; look like every further button being held.
.proc add_snes_buttons
    lda snes_buttons
    and #SNES_SIGNATURE_BITS
    beq :+
    set_register snes_buttons, 0
:   lda snes_buttons
    .assert SNES_A = PAD_A && SNES_X = PAD_B, error, "A must land on jump, and X on fire"
    and #SNES_A | SNES_X
    ora buttons
    sta buttons
    rts
.endproc
