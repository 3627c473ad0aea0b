; The player. Only its present pose is in VRAM: each VBlank sends the pose's 96 bytes of tiles.

    RSRESET
DEF FACING_DOWN RB 1
DEF FACING_UP RB 1
DEF FACING_RIGHT RB 1
DEF FACING_LEFT RB 1
DEF FACINGS RB 0

DEF STEPS EQU 4 ; poses for each facing
DEF TICKS_PER_STEP EQU 5

DEF PLAYER_TILE EQU 128 ; above the background's tiles

; Only the feet collide, so the head can overlap what is behind it.
DEF FEET_LEFT EQU 3
DEF FEET_RIGHT EQU 12
DEF FEET_TOP EQU 10
DEF FEET_BOTTOM EQU 15

SECTION "Player variables", WRAM0
player_y: db ; of the body's top left, on the map
player_x: db
player_facing: db
player_step: db
player_ticks: db ; spent in this step

SECTION "Player", ROM0

; For each facing: its button, a tick's movement in y and x, and the antenna's x.
; Seen from the side, the antenna is at the back of the head.
directions:
    db PAD_DOWN, 1, 0, ANTENNA_CENTRED
    db PAD_UP, -1, 0, ANTENNA_CENTRED
IF DEF(ANTENNA)
    ; Bug: the shift is right, but it is not from the centre.
    db PAD_RIGHT, 0, 1, -2
    db PAD_LEFT, 0, -1, 2
ELSE
    db PAD_RIGHT, 0, 1, ANTENNA_CENTRED - 2
    db PAD_LEFT, 0, -1, ANTENNA_CENTRED + 2
ENDC

init_player:
    ld a, FACING_DOWN
    ld [player_facing], a
stand_still:
    xor a
    ld [player_step], a
    ld [player_ticks], a
    ret

; Walks one pixel, if a direction is held and the way is free. Switches the ROM bank.
move_player:
    ld a, [held_buttons]
    and PAD_DIRECTIONS
    jr z, stand_still
    call turn_player
    call animate_player

    call find_direction
    inc hl
    ld a, [player_y]
    add [hl]
    ld d, a
    inc hl
    ld a, [player_x]
    add [hl]
    ld e, a

    push de
    call feet_collide
IF DEF(CRASH)
    ; Bug: this leaves without the pop, and so "returns" to the player's position.
    ret nc
    pop de
ELSE
    pop de
    ret nc
ENDC
    ld a, d
    ld [player_y], a
    ld a, e
    ld [player_x], a
    ret

; Faces the direction that was pressed last, or if that has been let go, another that is held.
turn_player:
    ld a, [new_buttons]
    and PAD_DIRECTIONS
    jr nz, .search
    ld a, [held_buttons]
.search:
    ld b, a
.next_facing:
    call find_direction
    ld a, [hl]
    and b
    ret nz
    ld a, [player_facing]
    inc a
    and FACINGS - 1
    ld [player_facing], a
    jr .next_facing

; Points hl at the row of `directions` for the player's facing.
find_direction:
    ld a, [player_facing]
    add a
    add a
    ld e, a
    ld d, 0
    ld hl, directions
    add hl, de
    ret

animate_player:
    ld hl, player_ticks
    inc [hl]
    ld a, [hl]
    sub TICKS_PER_STEP
    ret nz
    ld [hl], a
    ld a, [player_step]
    inc a
    and STEPS - 1
    ld [player_step], a
    ret

; Clears the carry flag if a robot at y = d, x = e would stand on something solid.
feet_collide:
    ld hl, FEET_TOP << 8 | FEET_LEFT
    call .corner
    ret nc
    ld hl, FEET_TOP << 8 | FEET_RIGHT
    call .corner
    ret nc
    ld hl, FEET_BOTTOM << 8 | FEET_LEFT
    call .corner
    ret nc
    ld hl, FEET_BOTTOM << 8 | FEET_RIGHT
.corner:
    push de
    add hl, de
    ld d, h
    ld e, l
    call find_cell
    pop de
    call read_cell
    cp FIRST_SOLID
    ret

; If A has just been pressed, turns the grass under the player into flowers.
plant_flowers:
    ld a, [new_buttons]
    and PAD_A
    ret z
    ld a, [player_y]
    add FEET_BOTTOM
    ld d, a
    ld a, [player_x]
    add CELL_SIZE / 2
    ld e, a
    call find_cell
    call read_cell
    cp FLOWERS
    ret nc
    ld a, FLOWERS
    jp draw_cell

draw_player:
    call find_direction
    inc hl
    inc hl
    inc hl
    ld c, [hl]
    ld hl, player_y
    ld a, [hl+]
    ld d, a
    ld e, [hl]
    ld b, PLAYER_TILE
    ld hl, robot_attributes ; the same for every pose
    jp draw_robot

; Sends the present pose's tiles to VRAM. General-purpose DMA does it in 48 cycles.
upload_sprite:
    ld a, [player_facing]
    add a
    add a
    ld hl, player_step
    add [hl]
    ld l, a ; the pose; three times that, times 32, is its offset
    add a
    add l
    ld l, a
    ld h, 0
REPT 5
    add hl, hl
ENDR
    ld de, robot_tiles
    add hl, de
    ld de, TILES_8000 + PLAYER_TILE * TILE_BYTES
IF DEF(VBLANK_OVERRUN)
    ; Bug: the CPU needs 1,250 cycles for this, more than all of VBlank.
    ld bc, POSE_BYTES
    call copy16
    ret
ELIF DEF(HDMA_RANGE)
    ; Bug: source and destination are the wrong way round, and DMA cannot read VRAM.
    push hl
    push de
    pop hl
    pop de
ENDC
    ld a, POSE_TILES - 1
    call start_vram_dma
    ret
