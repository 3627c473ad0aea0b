; Shadow: a wizard strolls round a garden. The D-pad walks.
;
; A sprite has three colours. This one also has black, for its outline, its eyes and its shadow:
; those pixels are holes, and under them the background is cut away to the black backdrop. patch.s
; makes the cut tiles, and upload.s gets them to the PPU.
;
; The variants upload in slower ways, which fit only in the long VBlank of a PAL console.
;
;! variants: plain simple-loop unrolled-loop
;! config: shadow.cfg

.include "start.inc"
ines_header 0, 2, 0, 1

WIZARD_COLUMNS = 2
WIZARD_ROWS    = 4
WIZARD_HEIGHT  = WIZARD_ROWS * 8
POSE_TILES     = WIZARD_COLUMNS * WIZARD_ROWS

; The lawn, as limits on the wizard's top left corner.
LEAST_X = 16
MOST_X  = 224
LEAST_Y = 40
MOST_Y  = 176

PAD_UP    = $08
PAD_DOWN  = $04
PAD_LEFT  = $02
PAD_RIGHT = $01

CONTROL = CTRL_NMI | CTRL_SPRITES_AT_1000

.segment "ZEROPAGE"
wizard_x:    .res 1
wizard_y:    .res 1
wizard_pose: .res 1 ; 0 stands; 1 and 2 are steps
walk_timer:  .res 1
buttons:     .res 1
frame_ready: .res 1 ; set by the main loop, and cleared once the frame has been uploaded

.segment "OAM"
oam: .res 256

.segment "CODE"
.include "screens.inc"
.include "patch.s"
.include "upload.s"

.proc main
    clear_ram
    set_pointer source, palettes
    wait_for_vblank
    jsr load_palettes
    jsr load_garden
    jsr prepare_upload
    jsr hide_sprites
    set_register wizard_x, 120
    set_register wizard_y, 104
    jsr place_patch
    start_nmi CONTROL
    jsr show_frame
.endproc

.proc main_loop
    jsr read_pad
    jsr walk
    jsr show_frame
    jmp main_loop
.endproc

.proc show_frame
    jsr draw_wizard
    jsr make_patch
    inc frame_ready
wait:
    lda frame_ready
    bne wait
    rts
.endproc

.proc load_garden
    set_ppu_address $0000
    set_pointer source, garden_tiles
    ldx #>GARDEN_BYTES
    jsr load_pages
    set_ppu_address $1000
    set_pointer source, wizard_tiles
    ldx #>(WIZARD_BYTES + 255)
    jsr load_pages
    set_pointer map, garden_map
    jmp draw_map
.endproc

.proc hide_sprites
    lda #$FF
    ldx #0
:   sta oam, x
    inx
    bne :-
    rts
.endproc

.proc read_pad
    set_register JOY1, 1
    sta buttons                 ; this bit falls out after eight shifts
    set_register JOY1, 0
:   lda JOY1
    lsr
    rol buttons
    bcc :-
    rts
.endproc

.macro step button, coordinate, limit, instruction
    lda buttons
    and #button
    beq :+
    lda coordinate
    cmp #limit
    beq :+
    instruction coordinate
:
.endmacro

.proc walk
    step PAD_LEFT, wizard_x, LEAST_X, dec
    step PAD_RIGHT, wizard_x, MOST_X, inc
    step PAD_UP, wizard_y, LEAST_Y, dec
    step PAD_DOWN, wizard_y, MOST_Y, inc

    lda buttons
    and #PAD_UP | PAD_DOWN | PAD_LEFT | PAD_RIGHT
    beq set_pose
    inc walk_timer
    lda walk_timer
    and #8
    cmp #8
    lda #1
    adc #0                      ; the other foot, every eight frames
set_pose:
    sta wizard_pose
    rts
.endproc

.proc draw_wizard
    lda wizard_pose
    .repeat 3
        asl
    .endrepeat
    tax
    .repeat ::POSE_TILES, part
        lda wizard_y
        clc
        adc #<((part / WIZARD_COLUMNS) * 8 - 1) ; a sprite shows a line below its Y
        sta oam + part * 4
        stx oam + part * 4 + 1
        set_register oam + part * 4 + 2, 0
        lda wizard_x
        clc
        adc #(part .mod WIZARD_COLUMNS) * 8
        sta oam + part * 4 + 3
        inx
    .endrepeat
    rts
.endproc

.segment "RODATA"
garden_tiles: .incbin "shadow/garden.chr"
GARDEN_BYTES = * - garden_tiles
wizard_tiles: .incbin "shadow/wizard.chr"
WIZARD_BYTES = * - wizard_tiles
; Drawn like the poses, in colour 1 wherever the background is to be black.
mask_tiles:   .incbin "shadow/mask.chr"
garden_map:   .include "shadow/garden.inc"

palettes:
    .byte $0F, $0A, $1A, $2A    ; grass and hedge
    .byte $0F, $1A, $27, $37    ; paving
    .byte $0F, $11, $21, $37    ; water
    .byte $0F, $1A, $25, $38    ; flowers
    .repeat 4
        .byte $0F, $13, $26, $30
    .endrepeat
