; Robots who stand about. All share one pose, which stays in VRAM.

DEF FRIEND_TILE EQU PLAYER_TILE + POSE_TILES

MACRO friend ; column, row
    db \2 * CELL_SIZE, \1 * CELL_SIZE
ENDM

SECTION "Friends", ROM0

; A robot is two objects wide, so four friends and the player fill a line's ten.
friends:
    friend 4, 5
    friend 6, 5
    friend 8, 5
    friend 10, 5
IF DEF(SPRITE_LINE_LIMIT)
    ; Bug: six robots share a row, and the last loses its body.
    friend 5, 5
    friend 9, 5
ELIF DEF(SPRITE_COUNT_LIMIT)
    ; With the player, fourteen robots make 42 objects.
    FOR column, 2, 5
        friend column * 2, 2
        friend column * 2 - 3, 9
        friend column * 2 + 1, 13
    ENDR
ENDC
.end:

; The screen must be off.
init_friends:
    ld hl, robot_tiles + FRIEND_POSE * POSE_BYTES
    ld de, OBJECT_TILES + FRIEND_TILE * TILE_BYTES
    ld bc, POSE_BYTES
    jp copy16

draw_friends:
    ld hl, friends
.next_friend:
    ld a, [hl+]
    ld d, a
    ld a, [hl+]
    ld e, a
    push hl
    ld b, FRIEND_TILE
    ld hl, robot_attributes + FRIEND_POSE * POSE_TILES
    call draw_robot
    pop hl
    ld a, l
    cp LOW(friends.end)
    jr nz, .next_friend
    ret
