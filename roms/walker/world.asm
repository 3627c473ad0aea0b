; The map, its rippling water, and the camera. The map is 16 by 16 cells of 16 by 16 pixels, which
; fills the hardware's tile map. A cell's number is its row times 16 plus its column.

DEF CELL_SIZE EQU 16
DEF CELL_TILES EQU 4
DEF CELL_BYTES EQU CELL_TILES * TILE_BYTES
DEF WORLD_SIZE EQU 256

; The kinds of cell, in the order of terrain.png, and how each is written in the map.
MACRO terrain ; name, letter
    DEF \1 RB 1
    CHARMAP \2, \1
ENDM
    RSRESET
    terrain GRASS, "."
    terrain TUFTS, ","
    terrain FLOWERS, "*"
    terrain PATH, ":"
    terrain BRIDGE, "="
    terrain TREE, "T"
    terrain ROCK, "o"
    terrain FENCE, "#"
    terrain BANK_EDGE, "_"
    terrain WATER, "~"
DEF FIRST_SOLID EQU TREE

; The water's other pictures follow it.
DEF WATER_PICTURES EQU 4

SECTION "Map", ROMX, BANK[2], ALIGN[8]
world_map:
    db "TTTTTTTTTTTTTTTT"
    db "TT.,..T..,..*.TT"
    db "T..*.....###..,T"
    db "T,...T,*.*,*..oT"
    db "T.o..........,.T"
    db "T..,.........T.T"
    db "T.*..,.:..,*...T"
    db "T::::::::::::::T"
    db "T..,.*.:.___:_.T"
    db "T.T,...:,~~~=~,T"
    db "T..o.,.:.~~~=~.T"
    db "T,..T*.:o~~~=~*T"
    db "T.*....::::::..T"
    db "T...,.....,...,T"
    db "TT..*..T....*.TT"
    db "TTTTTTTTTTTTTTTT"

SECTION "Terrain tiles", ROMX, BANK[1], ALIGN[4]
terrain_tiles:
    INCBIN "walker/terrain.2bpp"
.end:

SECTION "Terrain colours", ROM0
terrain_attributes:
    INCBIN "walker/terrain.attrmap"
terrain_palettes:
    INCBIN "walker/terrain.pal"
.end:

SECTION "World variables", WRAM0
camera_y: db
camera_x: db
water_clock: db

SECTION "World", ROM0

; The screen must be off.
init_world:
    xor a
    ld [water_clock], a
    ld a, BANK(terrain_tiles)
    ld [rROMB], a
    ld hl, terrain_tiles
    ld de, BACKGROUND_TILES
    ld bc, terrain_tiles.end - terrain_tiles
    call copy16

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

; Sends the water's tiles by HBlank DMA, one after each line, which takes no time from VBlank.
; Until finish_water_stream, the ROM and VRAM banks must stay as they are, and HALT must wait.
start_water_stream:
    ld a, BANK(terrain_tiles)
    ld [rROMB], a
    ld hl, water_clock
    inc [hl]
    ld a, [hl]
    add a ; a new picture every 16 frames
    add a
    and (WATER_PICTURES - 1) * CELL_BYTES
    ld e, a
    ld d, 0
    ld hl, terrain_tiles + WATER * CELL_BYTES
    add hl, de
    ld de, BACKGROUND_TILES + WATER * CELL_BYTES
    ld a, HDMA_HBLANK | (CELL_TILES - 1)
    jp start_vram_dma

finish_water_stream:
IF DEF(HDMA_STALLED)
    ; Bug: HALT saves battery, but it also stops the very DMA that this is waiting for.
    halt
ENDC
    ldh a, [rHDMA5]
    inc a ; it reads $FF once all is sent
    jr nz, finish_water_stream
    ret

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

scroll_to_camera:
    ld a, [camera_y]
    ldh [rSCY], a
    ld a, [camera_x]
    ldh [rSCX], a
    ret
