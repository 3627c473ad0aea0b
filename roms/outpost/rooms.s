; Rooms lie in a row from west to east. Each has a cast, and a gate that opens once they are gone.

GATE_X     = 240
WEST_ENTRY = 8
EAST_ENTRY = 232
BOSS_ROOM  = ROOM_COUNT - 1
BOSS       = FIRST_ENEMY

; Kind, X and Y for each of the three enemy slots.
CAST_SIZE = (FIRST_BULLET - FIRST_ENEMY) * 3
casts:
    .byte KIND_MORTAR, 200, 176,  KIND_BARGE, 160, 72,     KIND_NONE, 0, 0
    .byte KIND_CRAWLER, 120, 176, KIND_CRAWLER, 192, 176,  KIND_BARGE, 216, 88
    .byte KIND_WARDEN, 152, 64,   KIND_NONE, 0, 0,         KIND_NONE, 0, 0
cast_offsets:
    .repeat ROOM_COUNT, index
        .byte index * CAST_SIZE
    .endrepeat

.segment "ZEROPAGE"
cast_offset: .res 1
gate_timer:  .res 1

.segment "GAME"

; Shows `room`, with the player at the X in A. The player's health is kept.
.proc enter_room
    sta actor_x + PLAYER
    jsr screen_off
    far_call draw_room
    ldx #ACTOR_COUNT - 1
:   jsr remove_actor
    sta actor_x_high, x
    sta actor_y_high, x
    dex
    bpl :-
    jsr place_player
    ldx room
    lda room_clear, x
    bne :+
    jsr spawn_cast
:   jsr draw_frame
    jmp screen_on
.endproc

.proc place_player
    lda actor_health + PLAYER
    pha
    ldx #PLAYER
    ldy #KIND_PLAYER
    jsr become
    pla
    sta actor_health + PLAYER
    set_register actor_y + PLAYER, STANDING_Y
    rts
.endproc

; Of room X.
.proc spawn_cast
    ldy cast_offsets, x
    ldx #FIRST_ENEMY
next:
    sty cast_offset
    copy_field actor_x, casts + 1
    copy_field actor_y, casts + 2
    lda casts, y
    tay
    jsr become
    ldy cast_offset
    iny
    iny
    iny
    inx
    cpx #FIRST_BULLET
    bne next
    rts
.endproc

; The game is saved as the last enemy's burst fades.
.proc check_room_clear
    ldx room
    lda room_clear, x
    .repeat ::FIRST_BULLET - ::FIRST_ENEMY, enemy
        ora actor_kind + FIRST_ENEMY + enemy
    .endrepeat
    bne done
    inc room_clear, x
    far_call save_progress
done:
    rts
.endproc

; Changes rooms once the player is half off the screen. Sets the carry on leaving the last one.
.proc check_exits
    lda actor_health + PLAYER
    beq stay
    lda actor_x + PLAYER
    ldx actor_x_high + PLAYER
    bmi west
    cmp #256 - 8
    bcc stay
    lda room
    cmp #BOSS_ROOM
    bcs done
    inc room
    lda #WEST_ENTRY
    bne enter
west:
    cmp #<-8
    bcs stay
    dec room
    lda #EAST_ENTRY
enter:
    jsr enter_room
stay:
    clc
done:
    rts
.endproc

.proc draw_gate
    inc gate_timer
    ldx room
    lda room_clear, x
    bne open
    lda gate_timer
    lsr
    lsr
    and #1
    ora #TILE_BEAM
    bne fill_gate
open:
    lda #TILE_BLANK
.endproc

.proc fill_gate
    ldx #GATE_HEIGHT - 1
:   sta gate_tiles, x
    dex
    bpl :-
    rts
.endproc

; Blanks the status line, and the gate too.
.proc clear_status
    lda #TILE_BLANK
    ldx #STATUS_LENGTH - 1
:   sta status_tiles, x
    dex
    bpl :-
    jmp fill_gate
.endproc

; Draws `length` tiles at `column`: `full` for each point of health, and then the tile after it.
.macro draw_meter column, length, health, full
    ldx #length - 1
:   cpx health
    lda #full
    adc #0
    sta status_tiles + column, x
    dex
    bpl :-
.endmacro

.macro draw_text column, text
    ldx #.sizeof(::text) - 1
:   lda text, x
    sta status_tiles + column, x
    dex
    bpl :-
.endmacro

boss_text:    .byte "WARDEN"
victory_text: .byte "OUTPOST SECURE"

.proc draw_status
    BAR_COLUMN = ::STATUS_LENGTH - ::WARDEN_HEALTH
    jsr clear_status
    draw_meter 0, PLAYER_HEALTH, actor_health + PLAYER, TILE_HEART
    lda boss_dead
    bne victory
    lda room
    cmp #BOSS_ROOM
    bne done
    draw_text BAR_COLUMN - 7, boss_text
    draw_meter BAR_COLUMN, WARDEN_HEALTH, actor_health + BOSS, TILE_BAR
done:
    rts
victory:
    draw_text STATUS_LENGTH - .sizeof(::victory_text), victory_text
    rts
.endproc
