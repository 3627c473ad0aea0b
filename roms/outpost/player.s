; The player. Speeds are in sixteenths of a pixel a frame.

RUN_SPEED     = 24
SPRINT_SPEED  = 40
JUMP_SPEED    = -64
PLAYER_WEIGHT = 3
SHOT_SPEED    = 80
SHOT_FRAMES   = 12 ; between one and the next
STANDING_Y    = GROUND_Y - 24

.proc move_player
    jsr run
    jsr jump
    jsr apply_speed
    jsr land
    jsr stop_at_walls
    jsr shoot
    ldx #PLAYER
    rts
.endproc

.proc run
    ldy #RUN_SPEED
    lda snes_buttons
    and #SNES_R
    beq :+
    ldy #SPRINT_SPEED
:   lda buttons
    and #PAD_LEFT | PAD_RIGHT
    beq stand
    and #PAD_LEFT
    bne left
    sta actor_flip + PLAYER
    sty actor_speed_x + PLAYER
    rts
left:
    set_register actor_flip + PLAYER, FLIP_X
    tya
    eor #$FF
    tay
    iny
    sty actor_speed_x + PLAYER
    rts
stand:
    sta actor_speed_x + PLAYER
    sta actor_timer + PLAYER
    rts
.endproc

.proc jump
    lda actor_y + PLAYER
    cmp #STANDING_Y
    bne fall
    lda pressed
    and #PAD_A
    beq done
    set_register actor_speed_y + PLAYER, <JUMP_SPEED
done:
    rts
fall:
    set_register actor_timer + PLAYER, 8 ; legs apart
    lda actor_speed_y + PLAYER
    clc
    adc #PLAYER_WEIGHT
    sta actor_speed_y + PLAYER
    rts
.endproc

.proc land
    lda actor_y + PLAYER
    cmp #STANDING_Y
    bcc :+
    set_register actor_y + PLAYER, STANDING_Y
    set_register actor_speed_y + PLAYER, 0
    sta actor_fraction_y + PLAYER
:   rts
.endproc

; Nothing lies west of the first room, and a shut gate bars the way east.
.proc stop_at_walls
    lda actor_x_high + PLAYER
    bpl check_gate
    lda room
    bne done
    sta actor_x + PLAYER
    sta actor_x_high + PLAYER
    rts
check_gate:
    ldy room
    lda room_clear, y
    bne done
    lda #GATE_X - 16
    cmp actor_x + PLAYER
    bcs done
    sta actor_x + PLAYER
done:
    rts
.endproc

.proc shoot
    lda actor_reload + PLAYER
    beq loaded
    dec actor_reload + PLAYER
    rts
loaded:
    lda buttons
    and #PAD_B
    bne :+
    rts
:   stx owner
    lda snes_buttons
    and #SNES_X
    bne shoot_upward
    lda buttons
    and #PAD_UP
    bne shoot_upward
.endproc

.proc shoot_ahead
    set_register muzzle_y, 9
    jsr spawn_shot
    bcs done
    lda #SHOT_SPEED
    ldy actor_flip + PLAYER
    beq :+
    lda #<-SHOT_SPEED
:   sta actor_speed_x, x
done:
    rts
.endproc

.proc shoot_upward
    set_register muzzle_y, 0
    jsr spawn_shot
    bcs done
    lda #<-SHOT_SPEED
    sta actor_speed_y, x
done:
    rts
.endproc

; Returns as spawn_bullet does.
.proc spawn_shot
    set_register muzzle_x, 4
    ldx #FIRST_SHOT
    ldy #KIND_SHOT
    jsr spawn_bullet
    bcs done
    set_register actor_reload + PLAYER, SHOT_FRAMES
    jsr play_shot
done:
    rts
.endproc
