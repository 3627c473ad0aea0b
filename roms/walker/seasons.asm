; The background's tiles. VRAM has room for two sets, at $9000 and at $8000, and a bit of LCDC picks
; one. B changes the season: the next set streams into the hidden half, a cell in each frame, and
; then takes over. In all other frames, the stream ripples the water.

DEF SET_BYTES EQU TERRAIN_KINDS * CELL_BYTES
DEF SET_PALETTE_BYTES EQU 64
DEF NOT_STREAMING EQU $FF

SECTION "Tile sets", ROMX, BANK[1], ALIGN[4]
summer_tiles:
    INCBIN "walker/summer.2bpp"
winter_tiles:
    INCBIN "walker/winter.2bpp"

SECTION "Terrain colours", ROM0
terrain_attributes:
    INCBIN "walker/summer.attrmap"
    ASSERT READFILE("walker/summer.attrmap") === READFILE("walker/winter.attrmap"), \
        "each tile must use the same palette number in both seasons"
summer_palettes:
    INCBIN "walker/summer.pal"
winter_palettes:
    INCBIN "walker/winter.pal"

SECTION "Season variables", WRAM0
season: db         ; on screen: 0 is summer, and 1 winter
streamed_cells: db ; of the next season, or NOT_STREAMING
water_clock: db

SECTION "Seasons", ROM0

; The screen must be off.
init_seasons:
    xor a
    ld [season], a
    ld [water_clock], a
    ld a, NOT_STREAMING
    ld [streamed_cells], a
    ld a, BANK(summer_tiles)
    ld [rROMB], a
    ld hl, summer_tiles
    ld de, TILES_9000
    ld bc, SET_BYTES
    jp copy16

; Sends one cell's tiles by HBlank DMA, a tile after each line, which takes no time from VBlank.
; Until finish_stream, the ROM and VRAM banks must stay as they are, and HALT must wait.
start_stream:
    ld a, BANK(summer_tiles)
    ld [rROMB], a
    ld hl, streamed_cells
    ld a, [hl]
    cp NOT_STREAMING
    jr z, .ripple_water
    inc [hl]
    ld b, a
    ld c, a
    ld a, [season]
    xor 1
    jr stream_cell

.ripple_water:
    ld a, [new_buttons]
    and PAD_B
    jr z, .same_season
    ld [hl], 0
.same_season:
    ld hl, water_clock
    inc [hl]
    ld a, [hl]
    swap a ; a new picture every 16 frames
    and WATER_PICTURES - 1
    add WATER
    ld b, a
    ld c, WATER
    ld a, [season]

; Streams cell b of season a's tiles to the place of cell c.
stream_cell:
    ld hl, summer_tiles
    ld de, TILES_9000
    and a
    jr z, .chosen
    ld hl, winter_tiles
    ld de, TILES_8000
.chosen:
    push de
    ld a, b
    call add_cells
    ld d, h
    ld e, l
    pop hl
    push de
    ld a, c
    call add_cells
    ld d, h
    ld e, l
    pop hl
    ld a, HDMA_HBLANK | (CELL_TILES - 1)
    jp start_vram_dma

; Adds a times CELL_BYTES to hl.
add_cells:
    ld d, a
    xor a
REPT 2 ; 64 is 256 / 4
    srl d
    rra
ENDR
    ld e, a
    add hl, de
    ret

finish_stream:
IF DEF(HDMA_STALLED)
    ; Bug: HALT saves battery, but it also stops the very DMA that this is waiting for.
    halt
ENDC
    ldh a, [rHDMA5]
    inc a ; it reads $FF once all is sent
    jr nz, finish_stream
    ret

; In VBlank: shows the next season, if all of it has arrived.
turn_season:
    ld hl, streamed_cells
    ld a, [hl]
    cp TERRAIN_KINDS
    ret nz
    ld [hl], NOT_STREAMING
    ldh a, [rLCDC]
    xor LCDC_TILES_8000
    ldh [rLCDC], a
    ld a, [season]
    xor 1
    ld [season], a
load_season_palettes:
    ld hl, summer_palettes
    ld a, [season]
    and a
    jr z, .chosen
    ld hl, winter_palettes
.chosen:
    ld b, SET_PALETTE_BYTES
    ld c, LOW(rBCPS)
    jp write_palettes
