; Loads tiles, palettes and maps while rendering is off. Include it in the segment that has them.
;
; A map is 16 by 15 blocks of 16x16 pixels. The blocks are the top of a picture that is eight blocks
; wide, and each of its first four rows has the palette of that number.

MAP_WIDTH = 16
BLOCK_PALETTE_BITS = %11000
BLOCK_COLUMN_BITS  = %00111

.pushseg
.segment "ZEROPAGE"
source:      .res 2
map:         .res 2
cell_column: .res 1 ; in tiles, from 0 to 31
cell_row:    .res 1
cell_bits:   .res 1
attribute:   .res 1
.popseg

; Copies X pages from `source` to where the PPU's address points.
.proc load_pages
    ldy #0
next:
    lda (source), y
    sta PPUDATA
    iny
    bne next
    inc source+1
    dex
    bne next
    rts
.endproc

; Copies all 32 colours from `source`. Call it in VBlank: later, each colour shows as it is written.
.proc load_palettes
    set_ppu_address PALETTE
    ldy #0
next:
    lda (source), y
    sta PPUDATA
    iny
    cpy #32
    bne next
    set_ppu_address NAMETABLE_0
    rts
.endproc

; Returns in A the block of `map` that covers the cell. Keeps X.
.proc block_at_cell
    lda cell_column
    lsr
    sta cell_bits
    lda cell_row
    and #%11110
    asl
    asl
    asl
    ora cell_bits
    tay
    lda (map), y
    rts
.endproc

; Returns in A the tile that `map` has in the cell. Keeps X.
.proc tile_at_cell
    jsr block_at_cell
    tay
    lda cell_column
    lsr
    tya
    and #BLOCK_COLUMN_BITS
    rol                         ; a block's right half is the next tile
    sta cell_bits
    tya
    and #BLOCK_PALETTE_BITS
    asl
    asl
    ora cell_bits
    sta cell_bits
    lda cell_row
    lsr
    lda cell_bits
    bcc :+
    ora #16                     ; and its lower half is a row of the picture further on
:   rts
.endproc

; Fills the first nametable from `map`.
.proc draw_map
    set_ppu_address NAMETABLE_0
    set_register cell_row, 0
next_row:
    set_register cell_column, 0
next_cell:
    jsr tile_at_cell
    sta PPUDATA
    inc cell_column
    lda cell_column
    cmp #32
    bne next_cell
    inc cell_row
    lda cell_row
    cmp #30
    bne next_row
    jmp draw_attributes
.endproc

; An attribute byte has the palettes of two by two blocks. X is the top left one.
.proc draw_attributes
    ldx #0
next:
    .repeat 4, corner
        txa
        ora #(corner / 2) * MAP_WIDTH + corner .mod 2
        jsr shift_in_palette
    .endrepeat
    lda attribute
    sta PPUDATA
    inx
    inx
    txa
    and #MAP_WIDTH
    beq next
    txa                         ; the odd row has been done with the even one
    clc
    adc #MAP_WIDTH
    tax
    bcc next
    rts
.endproc

; Shifts the palette of block A into the top of `attribute`. The 16th row is never shown.
.proc shift_in_palette
    tay
    lda (map), y
    .repeat 3
        lsr
    .endrepeat
    .repeat 2
        lsr
        ror attribute
    .endrepeat
    rts
.endproc
