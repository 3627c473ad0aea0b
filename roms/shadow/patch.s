; The patch: copies of the background tiles under the wizard, with his mask cut out of them. He is
; 2x4 tiles, so off the grid he touches 3x5. Tiles and cells are in order column by column.

PATCH_COLUMNS = WIZARD_COLUMNS + 1
PATCH_ROWS    = WIZARD_ROWS + 1
PATCH_HEIGHT  = PATCH_ROWS * 8
PATCH_TILES   = PATCH_COLUMNS * PATCH_ROWS
PATCH_BYTES   = PATCH_TILES * 16
FIRST_PATCH_TILE = $F0

; The window is the part of the nametable that is rewritten. It covers the patch and where the patch
; was a frame ago, which is at most one cell away.
WINDOW_COLUMNS = PATCH_COLUMNS + 1
WINDOW_ROWS    = PATCH_ROWS + 1

; How far apart upload.s wants the patch's bytes.
.if .defined(SIMPLE_LOOP) || .defined(UNROLLED_LOOP)
    PATCH_STRIDE = 1
.else
    PATCH_STRIDE = 5
.endif

.segment "ZEROPAGE"
patch_column:  .res 1
patch_row:     .res 1
patch_tile:    .res 1 ; the one being made, from 0
window_column: .res 1
window_row:    .res 1
window_high:   .res 1 ; its address in the nametable
window_low:    .res WINDOW_COLUMNS
window_cells:  .res WINDOW_COLUMNS * WINDOW_ROWS
target:        .res 2
mask_row:      .res PATCH_COLUMNS
rows_left:     .res 1
shifted_mask:  .res PATCH_COLUMNS * PATCH_HEIGHT ; a clear bit cuts a pixel out

.segment "CODE"

.proc make_patch
    jsr place_patch
    jsr address_window
    jsr shift_mask
    jmp fill_window
.endproc

.macro place_on_axis pixel, patch, window
    lda pixel
    lsr
    lsr
    lsr
    ldx patch
    sta patch
    cpx patch
    bcc :+
    tax
:   stx window                  ; the lesser of the old place and the new
.endmacro

.proc place_patch
    place_on_axis wizard_x, patch_column, window_column
    place_on_axis wizard_y, patch_row, window_row
    rts
.endproc

.proc address_window
    lda window_row
    lsr
    lsr
    lsr
    ora #>NAMETABLE_0
    sta window_high
    lda window_row
    .repeat 5
        asl
    .endrepeat
    ora window_column
    tax
    .repeat ::WINDOW_COLUMNS, column
        stx window_low + column
        inx
    .endrepeat
    rts
.endproc

; Moves the pose's mask right and down by the wizard's offset within a tile.
.proc shift_mask
    lda #$FF
    ldx #PATCH_COLUMNS * PATCH_HEIGHT - 1
:   sta shifted_mask, x
    dex
    bpl :-

    ldx wizard_pose
    lda pose_mask_low, x
    sta source
    lda pose_mask_high, x
    sta source+1
    lda wizard_y
    and #7
    tax
    ldy #0
next_row:
    jsr shift_mask_row
    inx
    iny
    tya
    and #7
    bne next_row
    tya                         ; on to the first plane of the next pair of tiles
    clc
    adc #WIZARD_COLUMNS * 16 - 8
    tay
    cpy #POSE_TILES * 16
    bne next_row
    rts
.endproc

; Takes the row at (source),y to row X of shifted_mask. Keeps X and Y.
.proc shift_mask_row
    lda (source), y
    sta mask_row
    tya
    pha
    ora #16                     ; the tile to the right
    tay
    lda (source), y
    sta mask_row+1
    set_register mask_row+2, 0
    lda wizard_x
    and #7
    beq store
    tay
:   lsr mask_row
    ror mask_row+1
    ror mask_row+2
    dey
    bne :-
store:
    .repeat ::PATCH_COLUMNS, column
        lda mask_row + column
        eor #$FF
        sta shifted_mask + column * PATCH_HEIGHT, x
    .endrepeat
    pla
    tay
    rts
.endproc

; Gives each cell of the window its tile of the patch, or else the garden's own tile again.
.proc fill_window
    set_pointer target, patch_bytes
    ldx #0
    stx patch_tile
    lda window_column
    sta cell_column
next_column:
    lda window_row
    sta cell_row
    set_register rows_left, WINDOW_ROWS
next_cell:
    jsr tile_at_cell
    sta window_cells, x
    jsr is_outside_patch
    bcs :+
    jsr cut_cell
:   inx
    inc cell_row
    dec rows_left
    bne next_cell
    inc cell_column
    cpx #WINDOW_COLUMNS * WINDOW_ROWS
    bne next_column
    rts
.endproc

; Returns the answer for the cell in the carry.
.proc is_outside_patch
    lda cell_column
    sec
    sbc patch_column
    cmp #PATCH_COLUMNS
    bcs :+
    lda cell_row
    sec
    sbc patch_row
    cmp #PATCH_ROWS
:   rts
.endproc

; Makes the next tile of the patch from the tile in window cell X, and puts it there. Keeps X.
.proc cut_cell
    set_register source+1, 0
    lda window_cells, x
    .repeat 4
        asl
        rol source+1
    .endrepeat
    .assert <garden_tiles = 0, error, "the garden's tiles must start a page"
    sta source
    lda source+1
    adc #>garden_tiles
    sta source+1

    lda patch_tile
    ora #FIRST_PATCH_TILE
    sta window_cells, x
    txa
    pha
    jsr cut_tile
    pla
    tax
    inc patch_tile
    rts
.endproc

; ANDs both planes of the tile at `source` with the mask, which leaves colour 0. Advances `target`.
.proc cut_tile
    lda patch_tile
    asl
    asl
    asl
    tax
    .repeat 16, byte
        ldy #byte
        lda (source), y
        and shifted_mask + byte .mod 8, x
        ldy #byte * PATCH_STRIDE
        sta (target), y
    .endrepeat
    lda target
    clc
    adc #16 * PATCH_STRIDE
    sta target
    bcc :+
    inc target+1
:   rts
.endproc

.define POSE_MASKS mask_tiles, mask_tiles + POSE_TILES * 16, mask_tiles + POSE_TILES * 32
pose_mask_low:  .lobytes POSE_MASKS
pose_mask_high: .hibytes POSE_MASKS
