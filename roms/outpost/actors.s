; Actors live in slots, as one array for each field. Throughout, X is a slot, and routines keep it.

.enum
    SIDE_NEUTRAL
    SIDE_ENEMY
    SIDE_HAZARD
.endenum

; Slots. Two shots at a time, and the rooms' casts, keep every line within eight sprites.
PLAYER       = 0
FIRST_SHOT   = 1
FIRST_ENEMY  = 3
FIRST_BULLET = 6
ACTOR_COUNT  = 8

.segment "ZEROPAGE"
actor_kind:       .res ACTOR_COUNT
actor_health:     .res ACTOR_COUNT
actor_timer:      .res ACTOR_COUNT
actor_reload:     .res ACTOR_COUNT
actor_blinking:   .res ACTOR_COUNT ; frames left in which it cannot be hurt
actor_flip:       .res ACTOR_COUNT
actor_x:          .res ACTOR_COUNT
actor_y:          .res ACTOR_COUNT
actor_x_high:     .res ACTOR_COUNT
actor_y_high:     .res ACTOR_COUNT
actor_speed_x:    .res ACTOR_COUNT ; in sixteenths of a pixel, signed
actor_speed_y:    .res ACTOR_COUNT
actor_fraction_x: .res ACTOR_COUNT
actor_fraction_y: .res ACTOR_COUNT
actor_width:      .res ACTOR_COUNT
actor_height:     .res ACTOR_COUNT

movement: .res 2
owner:    .res 1 ; slots that are put aside while X or Y is in use
other:    .res 1
muzzle_x: .res 1
muzzle_y: .res 1
reach:    .res 1
distance: .res 1

.segment "GAME"

.macro copy_field to, from
    lda from, y
    sta to, x
.endmacro

; Makes slot X an actor of kind Y. Its place is left as it is.
.proc become
    sty actor_kind, x
    copy_field actor_health, kind_health
    copy_field actor_reload, kind_reload
    copy_field actor_speed_x, kind_speed_x
    copy_field actor_speed_y, kind_speed_y
    copy_field actor_width, kind_width
    copy_field actor_height, kind_height
    lda #0
    sta actor_timer, x
    sta actor_blinking, x
    sta actor_flip, x
    sta actor_fraction_x, x
    sta actor_fraction_y, x
    rts
.endproc

.proc remove_actor
    lda #KIND_NONE
    sta actor_kind, x
    rts
.endproc

; Adds the signed byte in A to a 16-bit coordinate.
.macro add_signed low, high
    ora #0
    bpl :+
    dec high, x
:   clc
    adc low, x
    sta low, x
    bcc :+
    inc high, x
:
.endmacro

; Spawns kind Y at muzzle_x, muzzle_y from `owner`, in slot X or the next. Returns the slot in X, or
; sets the carry if both are taken.
.proc spawn_bullet
    lda actor_kind, x
    beq found
    inx
    lda actor_kind, x
    beq found
    sec
    rts
found:
    jsr become
    ldy owner
    copy_field actor_x, actor_x
    copy_field actor_x_high, actor_x_high
    copy_field actor_y, actor_y
    copy_field actor_y_high, actor_y_high
    lda muzzle_x
    add_signed actor_x, actor_x_high
    lda muzzle_y
.ifdef ::UNSIGNED_OFFSET
    ; Bug: 8 pixels up is added as 248 down.
    clc
    adc actor_y, x
    sta actor_y, x
    bcc :+
    inc actor_y_high, x
:
.else
    add_signed actor_y, actor_y_high
.endif
    clc
    rts
.endproc

.proc update_actors
    ldx #0
next:
    ldy actor_kind, x
    beq :+
    jsr update_actor
:   inx
    cpx #ACTOR_COUNT
    bne next
    rts
.endproc

.proc update_actor
    inc actor_timer, x
    lda actor_blinking, x
    beq :+
    dec actor_blinking, x
:   lda kind_movement_low, y
    sta movement
    lda kind_movement_high, y
    sta movement+1
    jsr fire_when_loaded
    jmp (movement)
.endproc

.proc fire_when_loaded
    lda kind_bullet, y
    beq done
    dec actor_reload, x
    bne done
    copy_field actor_reload, kind_reload
    lda kind_muzzle_x, y
    sta muzzle_x
    lda kind_muzzle_y, y
    sta muzzle_y
    lda kind_bullet, y
    tay
    stx owner
    ldx #FIRST_BULLET
    jsr spawn_bullet
    ldx owner
done:
    rts
.endproc

.proc collide_actors
    ldx #FIRST_ENEMY
next:
    jsr touch_player
    .repeat ::FIRST_ENEMY - ::FIRST_SHOT, shot
        ldy #FIRST_SHOT + shot
        jsr take_shot
    .endrepeat
    inx
    cpx #ACTOR_COUNT
    bne next
    rts
.endproc

; Returns the side of slot X in A, with the flags set. Keeps Y.
.proc side_of_actor
    sty other
    ldy actor_kind, x
    lda kind_side, y
    ldy other
    cmp #SIDE_NEUTRAL
    rts
.endproc

.proc touch_player
    lda actor_kind + PLAYER
    cmp #KIND_PLAYER
    bne done
    lda actor_blinking + PLAYER
    bne done
    jsr side_of_actor
    beq done
    ldy #PLAYER
    jsr are_apart
    bcs done
    stx owner
    ldx #PLAYER
    lda #90
    jsr hurt
    ldx owner
done:
    rts
.endproc

; Lets the shot in slot Y hit slot X.
.proc take_shot
    lda actor_kind, y
    beq done
    jsr side_of_actor
    cmp #SIDE_ENEMY
    bne done
    jsr are_apart
    bcs done
    lda #KIND_NONE
    sta actor_kind, y
    lda #6
    jmp hurt
done:
    rts
.endproc

; Takes a point of health, and blinks for A frames or bursts.
.proc hurt
    sta actor_blinking, x
    jsr play_burst
    dec actor_health, x
    bne done
    lda actor_width, x          ; the burst goes in the middle
    lsr
    sec
    sbc #8
    add_signed actor_x, actor_x_high
    ldy #KIND_BURST
    jsr become
    lda #0
    sta actor_health, x
done:
    rts
.endproc

; Two spans overlap if the far end of one is less than both lengths past the near end of the other.
.macro leave_if_apart low, high, size
    lda size, x
    clc
    adc size, y
    sta reach
    lda low, x
    sec
    sbc low, y
    sta distance
    lda high, x
    sbc high, y
    pha
    lda distance
    clc
    adc size, x
    sta distance
    pla
    adc #0
    bne apart
    lda distance
    beq apart
    cmp reach
    bcs apart
.endmacro

; Sets the carry unless slots X and Y overlap.
.proc are_apart
    leave_if_apart actor_x, actor_x_high, actor_width
    leave_if_apart actor_y, actor_y_high, actor_height
    rts
apart:
    sec
    rts
.endproc

.proc draw_actors
    far_call clear_sprites
    ldx #0
next:
    ldy actor_kind, x
    beq :+
    lda actor_blinking, x
    and #2
    bne :+
    stx owner
    jsr draw_actor
    ldx owner
:   inx
    cpx #ACTOR_COUNT
    bne next
    rts
.endproc

.proc draw_actor
    lda actor_x, x
    sta draw_x
    lda actor_x_high, x
    sta draw_x+1
    lda actor_y, x
    sta draw_y
    lda actor_y_high, x
    sta draw_y+1
    lda actor_flip, x
    sta draw_flip
    lda actor_timer, x
    and #8
    bne second_frame
    lda kind_frame_0_low, y
    ldx kind_frame_0_high, y
    bne draw
second_frame:
    lda kind_frame_1_low, y
    ldx kind_frame_1_high, y
draw:
    sta metasprite
    stx metasprite+1
    far_call draw_metasprite
    rts
.endproc
