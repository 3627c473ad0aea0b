; The map and the camera. The map is 16 by 16 cells of 16 by 16 pixels, which fills the hardware's
; tile map. A cell's number is its row times 16 plus its column.

DEF CELL_SIZE EQU 16
DEF CELL_TILES EQU 4
DEF CELL_BYTES EQU CELL_TILES * TILE_BYTES
DEF WORLD_SIZE EQU 256

; The kinds of cell, by their place in summer.png and winter.png.
DEF FLOWERS EQU 2 ; those before it are grass
DEF FIRST_SOLID EQU 5
DEF WATER EQU 9 ; its other pictures follow it
DEF WATER_PICTURES EQU 4
DEF TERRAIN_KINDS EQU WATER + WATER_PICTURES

SECTION "Map", ROMX, BANK[2], ALIGN[8]
world_map:
    INCLUDE "walker/world.inc" ; from world.tmx, which Tiled edits

SECTION "World variables", WRAM0
camera_y: db
camera_x: db

SECTION "World", ROM0

draw_world:
    ld c, 0
.next_cell:
    call read_cell
    push bc
    call draw_cell
    pop bc
    inc c
    jr nz, .next_cell
    ret

; Returns in c the cell that holds the point y = d, x = e.
find_cell:
    ld a, e
    swap a
    xor d
    and $0F
    xor d
    ld c, a
    ret

; Returns in a the kind of cell c. Switches the ROM bank.
read_cell:
    ld a, BANK(world_map)
    ld [rROMB], a
    ld h, HIGH(world_map)
    ld l, c
    ld a, [hl]
    ret

; Draws cell c as kind a.
draw_cell:
    add a
    add a
    ld e, a ; its first tile

    ; A cell is two tiles each way: TILE_MAP_0 + row * 64 + column * 2.
    ld a, c
    and $F0
    ld l, a
    ld h, HIGH(TILE_MAP_0) / 4
    add hl, hl
    add hl, hl
    ld a, c
    and $0F
    add a
    or l
    ld l, a

    call .draw_column
    inc l
.draw_column:
    call draw_tile
    set 5, l ; a row down
    call draw_tile
    res 5, l
    ret

; Puts tile e and its attributes at hl in the tile map, and moves on to the next tile.
draw_tile:
    push hl
    ld hl, terrain_attributes
    ld d, 0
    add hl, de
    ld b, [hl]
    pop hl
    ld a, 1
    ldh [rVBK], a
    call write_vram
    xor a
    ldh [rVBK], a
    ld b, e
    inc e
    jp write_vram

; Centres the camera on the player, as far as the map's edges allow.
aim_camera:
    ld a, [player_y]
    ld b, (SCREEN_HEIGHT - CELL_SIZE) / 2
    ld c, WORLD_SIZE - SCREEN_HEIGHT
    call .clamp
    ld [camera_y], a
    ld a, [player_x]
    ld b, (SCREEN_WIDTH - CELL_SIZE) / 2
    ld c, WORLD_SIZE - SCREEN_WIDTH
    call .clamp
    ld [camera_x], a
    ret

.clamp: ; a - b, kept between 0 and c
    sub b
    jr nc, .not_negative
    xor a
.not_negative:
    cp c
    ret c
    ld a, c
    ret

; Turns the point y = d, x = e on the map into an object's position. Changes l.
to_screen:
    ld a, [camera_y]
    ld l, a
    ld a, d
    sub l
    add OBJECT_Y_OFFSET
    ld d, a
    ld a, [camera_x]
    ld l, a
    ld a, e
    sub l
    add OBJECT_X_OFFSET
    ld e, a
    ret

scroll_to_camera:
    ld a, [camera_y]
    ldh [rSCY], a
    ld a, [camera_x]
    ldh [rSCX], a
    ret
