; The bank with the tiles and maps. Its routines need rendering off.

; Below the blocks, tiles.png has ASCII from the space to the underscore, and then these.
FIRST_LETTER = $80
.enum
    TILE_HEART = $C0
    TILE_NO_HEART
    TILE_BAR
    TILE_NO_BAR
    TILE_BEAM                   ; and the next, in turns
.endenum
TILE_BLANK = 0

.repeat 64, letter
    .charmap $20 + letter, FIRST_LETTER + letter
.endrepeat

START_ROW = 14

.segment "SCREENS"
.include "screens.inc"

.proc load_graphics
    set_pointer source, palettes
    jsr load_palettes
    set_ppu_address $0000
    set_pointer source, tiles
    ldx #>TILE_BYTES
    jsr load_pages
    set_ppu_address $1000
    set_pointer source, sprite_tiles
    ldx #>SPRITE_BYTES
    jsr load_pages
    start_nmi CONTROL
    rts
.endproc

.macro print column, row, text
    set_ppu_address NAMETABLE_0 + (row) * 32 + column
    ldx #0
:   lda text, x
    sta PPUDATA
    inx
    cpx #.sizeof(::text)
    bne :-
.endmacro

start_text:    .byte "START"
continue_text: .byte "CONTINUE"

.proc draw_title
    set_pointer map, title_map
    jsr draw_map
    print 12, START_ROW, start_text
    lda has_save
    beq done
    print 12, START_ROW + 2, continue_text
done:
    rts
.endproc

.proc draw_room
    ldx room
    lda room_map_low, x
    sta map
    lda room_map_high, x
    sta map+1
    jmp draw_map
.endproc

.define ROOM_MAPS yard_map, hall_map, core_map
room_map_low:  .lobytes ROOM_MAPS
room_map_high: .hibytes ROOM_MAPS

title_map: .include "outpost/title.inc"
yard_map:  .include "outpost/yard.inc"
hall_map:  .include "outpost/hall.inc"
core_map:  .include "outpost/core.inc"

tiles:        .incbin "outpost/tiles.chr"
TILE_BYTES = * - tiles
sprite_tiles: .incbin "outpost/sprites.chr"
SPRITE_BYTES = * - sprite_tiles

palettes:
    .byte $0F, $03, $13, $33    ; sky and hills
    .byte $0F, $07, $17, $27    ; ground
    .byte $0F, $0C, $1C, $3C    ; metal
    .byte $0F, $16, $27, $30    ; text and beams
    .byte $0F, $21, $26, $30    ; player
    .byte $0F, $00, $16, $10    ; mortar and warden
    .byte $0F, $0A, $2A, $38    ; crawler and barge
    .byte $0F, $16, $27, $30    ; fire
