; Scenes, and the friends who stand about in them. Select goes on to the next scene.

    RSRESET
DEF SCENE_POND RB 1   ; four friends
DEF SCENE_CROWD RB 1  ; ten objects on a line, and all forty in use
DEF SCENE_PARADE RB 1 ; the crowd, with twelve of its objects used twice
DEF SCENE_ALONE RB 1
DEF SCENES RB 0

DEF FRIEND_TILE EQU PLAYER_TILE + POSE_TILES ; all share one pose, which stays in VRAM
DEF FRIEND_BYTES EQU 2
DEF MOST_FRIENDS EQU 16

DEF FRONT_ROW EQU 5
DEF FRONT_ROW_FRIENDS EQU 4
DEF PARADE_ROW EQU 12

MACRO friend ; column, row
    db (\2) * CELL_SIZE, (\1) * CELL_SIZE
ENDM

MACRO scene_entry ; its friends, and where the player starts: y, x
    dw \1
    db \1.end - \1, \2, \3
ENDM
DEF SCENE_BYTES EQU 5

SECTION "Scene variables", WRAM0
scene: db
friend_bytes: db ; of `friends` that are in use
friends: ds MOST_FRIENDS * FRIEND_BYTES

SECTION "Scenes", ROM0

scenes:
    scene_entry pond_friends, 112, 112
    scene_entry crowd_friends, 112, 112
    scene_entry crowd_friends, 136, 112
    scene_entry no_friends, 112, 112

; A robot is two objects wide, so four friends and the player fill a line's ten.
pond_friends:
    FOR column, 4, 12, 2
        friend column, FRONT_ROW
    ENDR
IF DEF(SPRITE_LINE_LIMIT)
    ; Bug: six robots share a row, and the last loses its body.
    friend 5, FRONT_ROW
    friend 9, FRONT_ROW
ELIF DEF(SPRITE_COUNT_LIMIT)
    ; With the player, fourteen robots make 42 objects.
    FOR column, 2, 5
        friend column * 2, 2
        friend column * 2 - 3, 9
        friend column * 2 + 1, 13
    ENDR
ENDC
.end:

crowd_friends:
    friend 3, FRONT_ROW
    friend 5, FRONT_ROW
    friend 9, FRONT_ROW
    friend 11, FRONT_ROW
    friend 4, 7
    friend 6, 7
    friend 8, 7
    friend 10, 7
    friend 3, 9
    friend 4, 9
    friend 5, 9
    friend 6, 9
.end:

no_friends:
.end:

; The screen must be off.
init_scenes:
    ld hl, robot_tiles + FRIEND_POSE * POSE_BYTES
    ld de, TILES_8000 + FRIEND_TILE * TILE_BYTES
    ld bc, POSE_BYTES
    call copy16
    xor a ; SCENE_POND
    jr enter_scene

switch_scene:
    ld a, [new_buttons]
    and PAD_SELECT
    ret z
    call clear_objects ; the next scene may use fewer
    ld a, [scene]
    inc a
    and SCENES - 1

; Enters scene a.
enter_scene:
    ld [scene], a
    ld e, a
    ASSERT SCENE_BYTES == 5
    add a
    add a
    add e
    ld e, a
    ld d, 0
    ld hl, scenes + SCENE_BYTES - 1
    add hl, de
    ld a, [hl-]
    ld [player_x], a
    ld a, [hl-]
    ld [player_y], a
    ld a, [hl-]
    ld [friend_bytes], a
    ld c, a
    ld a, [hl-]
    ld l, [hl]
    ld h, a

; Copies c bytes from hl to `friends`.
load_friends:
IF !DEF(EMPTY_COPY)
    ; Bug, if this is left out: to copy16, a length of 0 means 65,536.
    ld a, c
    and a
    ret z
ENDC
    ld b, 0
    ld de, friends
    call copy16
    ret

draw_friends:
    ld hl, friends
    ld a, [friend_bytes]
.next_friend:
    sub FRIEND_BYTES
    jr c, draw_beacon
    push af
    ld a, [hl+]
    ld d, a
    ld a, [hl+]
    ld e, a
    push hl
    ld b, FRIEND_TILE
    ld c, ANTENNA_CENTRED
    ld hl, robot_attributes + FRIEND_POSE * POSE_TILES
    call draw_robot
    pop hl
    pop af
    jr .next_friend

; An antenna on the rock by the pond. In the crowd, it is the fortieth object.
draw_beacon:
    ld de, (10 * CELL_SIZE + 4) << 8 | (8 * CELL_SIZE + ANTENNA_CENTRED)
    call to_screen
    ld b, FRIEND_TILE + ANTENNA_TILE
    ld a, [robot_attributes + ANTENNA_TILE + 1]
    ld c, a
    jp add_object

; In the parade: once the front row has been drawn, moves its objects down the screen, where the PPU
; meets them a second time. The next VBlank's DMA puts them back.
reuse_front_row:
    ld a, [scene]
    cp SCENE_PARADE
    ret nz
    ldh a, [rSCY]
    ld d, a
.wait_until_drawn:
    ldh a, [rLY]
    add d
    cp (FRONT_ROW + 1) * CELL_SIZE
    jr c, .wait_until_drawn

    ld a, PARADE_ROW * CELL_SIZE + OBJECT_Y_OFFSET
    sub d
    ld d, a
    add ANTENNA_Y
    ld e, a
    ld hl, OAM_START + ROBOT_OBJECTS * OBJECT_BYTES ; the player comes first
    ld c, FRONT_ROW_FRIENDS
.next_friend:
    ld b, d
    call .move_object
    call .move_object
    ld b, e
    call .move_object
    dec c
    jr nz, .next_friend
    ret

.move_object:
    call write_oam
    ld a, l
    add OBJECT_BYTES
    ld l, a
    ret
