; The movements that actors.yaml can name. Each moves slot X for one frame.

GROUND_Y   = 192
GRAVITY    = 2   ; sixteenths of a pixel a frame, each frame
WEST_LIMIT = 40  ; those that go to and fro leave room to come in by either door
EAST_LIMIT = 216

.macro advance speed, fraction, low, high
    lda fraction, x
    clc
    adc speed, x
    tay
    and #15
    sta fraction, x
    tya
    .repeat 4
        cmp #$80                ; halves it, and keeps its sign
        ror
    .endrepeat
    add_signed low, high
.endmacro

.proc apply_speed
    advance actor_speed_x, actor_fraction_x, actor_x, actor_x_high
    advance actor_speed_y, actor_fraction_y, actor_y, actor_y_high
    rts
.endproc

; It is removed when it leaves the screen or meets the ground.
.proc move_straight
    jsr apply_speed
    lda actor_x_high, x
    ora actor_y_high, x
    bne gone
    lda actor_y, x
    cmp #GROUND_Y - 4
    bcs gone
    rts
gone:
    jmp remove_actor
.endproc

.proc move_in_arc
    lda actor_speed_y, x
    clc
    adc #GRAVITY
    sta actor_speed_y, x
    jmp move_straight
.endproc

.proc move_to_and_fro
    jsr apply_speed
    lda actor_speed_x, x
    bmi going_west
    lda actor_x, x
    clc
    adc actor_width, x
    cmp #EAST_LIMIT
    bcs turn
    rts
going_west:
    lda actor_x, x
    cmp #WEST_LIMIT
    bcc turn
    rts
turn:
    lda #0
    sec
    sbc actor_speed_x, x
    sta actor_speed_x, x
    rts
.endproc

; Once it is wholly off the left edge, it comes in again from the right.
.proc move_round_the_screen
    jsr apply_speed
    lda actor_x_high, x
    bpl done
    lda actor_x, x
    clc
    adc actor_width, x
    bcs done
    lda #<256
    sta actor_x, x
    lda #>256
    sta actor_x_high, x
done:
    rts
.endproc

.proc fade_away
    lda actor_timer, x
    cmp #16
    bcc :+
    jmp remove_actor
:   rts
.endproc
