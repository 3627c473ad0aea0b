; Objects are put together in a buffer during the frame, and go to OAM by DMA in VBlank.

; A pose of a robot is three 8x16 objects: its left half, its right half and its antenna.
DEF ROBOT_OBJECTS EQU 3
DEF POSE_TILES EQU ROBOT_OBJECTS * 2
DEF POSE_BYTES EQU POSE_TILES * TILE_BYTES
DEF ANTENNA_TILE EQU 4
DEF ANTENNA_CENTRED EQU 4
DEF ANTENNA_Y EQU -16

DEF OAM_BYTES EQU OAM_OBJECTS * OBJECT_BYTES

; robots.png is one row of poses: four steps for each of the player's facings, and then a friend.
DEF FRIEND_POSE EQU 16

SECTION "Robot graphics", ROM0, ALIGN[4]
IF DEF(HDMA_MISALIGNED)
    ; Bug: a header pushes the tiles off their 16-byte boundary, and DMA ignores the low four bits.
    db POSE_TILES, FRIEND_POSE
ENDC
robot_tiles:
    INCBIN "walker/robots.2bpp"
robot_attributes: ; for each tile, the palette that rgbgfx gave it
    INCBIN "walker/robots.attrmap"
robot_palettes:
    INCBIN "walker/robots.pal"
.end:

SECTION "Object buffer", WRAM0[$CE00] ; OAM DMA starts at a multiple of 256
object_buffer:
    ds OAM_BYTES

SECTION "Object variables", WRAM0
object_cursor: db ; where in the buffer the next object goes

SECTION "Objects", ROM0

; While OAM DMA runs, the CPU cannot read the bus that it uses, so this waits in HRAM.
oam_dma_code:
LOAD "OAM DMA", HRAM
run_oam_dma:
    ldh [rDMA], a
    ld a, OAM_BYTES / 4 ; a byte takes one cycle, and a turn of the loop four
.wait:
    dec a
    jr nz, .wait
    ret
ENDL

init_objects:
IF !DEF(UNINITIALIZED)
    ; Bug, if this is left out: the unused objects hold whatever RAM powered on with.
    call clear_objects
ENDC
    ld hl, oam_dma_code
    ld de, run_oam_dma
    ld bc, SIZEOF("OAM DMA")
    jp copy16

clear_objects:
    ld hl, object_buffer
    ld bc, OAM_BYTES
    jp clear16

upload_objects:
    ld a, HIGH(object_buffer)
    jp run_oam_dma

begin_objects:
    xor a
    ld [object_cursor], a
    ret

; Draws a robot whose body's top left is at y = d, x = e on the map, with its antenna c pixels to
; the right. b is its first tile in VRAM, and hl points at its tiles' attributes.
draw_robot:
    push hl
    call to_screen
    pop hl
    ld a, e
    add c
    push af ; the antenna's x

    call .add_part
    ld a, e
    add 8
    ld e, a
    call .add_part
    pop af
    ld e, a
    ld a, d
    add ANTENNA_Y
    ld d, a
.add_part:
    inc hl ; of an object's two tiles, the upper may be blank and have any palette
    ld a, [hl+]
    ld c, a
    push hl
    call add_object
    pop hl
    inc b
    inc b
    ret

; Adds an object with y = d, x = e, tile b and attributes c, if there is room.
add_object:
    ld a, [object_cursor]
IF !DEF(SPRITE_COUNT_LIMIT)
    ; Bug, if this is left out: a 41st object is written past the end of the buffer.
    cp OAM_BYTES
    ret nc
ENDC
    ld l, a
    add OBJECT_BYTES
    ld [object_cursor], a
IF DEF(OAM_BLOCKED)
    ; Bug: this writes straight to OAM, which the PPU holds for most of every line.
    ld h, HIGH(OAM_START)
ELSE
    ld h, HIGH(object_buffer)
ENDC
    ld a, d
    ld [hl+], a
    ld a, e
    ld [hl+], a
    ld a, b
    ld [hl+], a
    ld [hl], c
    ret
