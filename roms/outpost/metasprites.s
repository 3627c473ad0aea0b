; A metasprite is a rectangle of sprites.png, at most 32 pixels each way. A larger picture is a chain
; of them. Places are signed 16-bit numbers, so that a picture can be partly off any edge.

.struct Metasprite
    tile       .byte
    columns    .byte
    rows       .byte
    attributes .byte
    next_x     .byte ; how far to the right the next in the chain goes
    next       .addr ; or 0
.endstruct

FLIP_X       = $40
SHEET_WIDTH  = 16
SCREEN_LINES = 240

.macro define_metasprite name, tile, columns, rows, attributes, next
    .assert columns <= 4 && rows <= 4, error, "a metasprite over 32 pixels must be a chain"
    name: .byte tile, columns, rows, attributes, columns * 8
    .ifblank next
        .addr 0
    .else
        .addr next
    .endif
.endmacro

.segment "ZEROPAGE"
metasprite:  .res 2
draw_x:      .res 2
draw_y:      .res 2
draw_flip:   .res 1 ; FLIP_X or 0; it mirrors each link of a chain where it stands
oam_used:    .res 1 ; in bytes
piece:       .tag Metasprite
sprite_x:    .res 2
sprite_y:    .res 2
sprite_tile: .res 1
tile_step:   .res 1

.segment "SPRITES"

define_metasprite player_stand,  $00, 2, 3, 0
define_metasprite player_stride, $02, 2, 3, 0
define_metasprite mortar_idle,   $04, 2, 2, 1
define_metasprite mortar_lit,    $06, 2, 2, 1
define_metasprite crawler_step,  $08, 2, 2, 2
define_metasprite crawler_creep, $0A, 2, 2, 2
define_metasprite burst_small,   $0C, 2, 2, 3
define_metasprite burst_large,   $0E, 2, 2, 3
define_metasprite spark,         $24, 1, 1, 3
define_metasprite ball,          $25, 1, 1, 3
define_metasprite cursor,        $26, 1, 1, 3
define_metasprite barge_glide,   $30, 4, 2, 2
define_metasprite barge_thrust,  $34, 4, 2, 2
define_metasprite warden,        $50, 3, 4, 1, warden_right
define_metasprite warden_right,  $50, 3, 4, 1 | FLIP_X
define_metasprite warden_glare,  $53, 3, 4, 1, warden_glare_right
define_metasprite warden_glare_right, $53, 3, 4, 1 | FLIP_X

.proc clear_sprites
    ldx #0
    stx oam_used
    lda #$FF
:   sta oam, x
    inx
    bne :-
    rts
.endproc

.macro add_to_word word, amount
    lda word
    clc
    adc amount
    sta word
    bcc :+
    inc word+1
:
.endmacro

.macro copy_word to, from
    lda from
    sta to
    lda from+1
    sta to+1
.endmacro

; Draws the chain at `metasprite` with its top left corner at draw_x, draw_y.
.proc draw_metasprite
.ifdef ::LEFT_EDGE
    ; Bug: a corner that is off the screen is taken to mean that the whole picture is.
    lda draw_x+1
    bne done
.endif
next_link:
    ldy #.sizeof(Metasprite) - 1
:   lda (metasprite), y
    sta piece, y
    dey
    bpl :-
    jsr draw_piece
    add_to_word draw_x, piece + Metasprite::next_x
    copy_word metasprite, piece + Metasprite::next
    bne next_link
done:
    rts
.endproc

.proc draw_piece
    ldx #1
    lda piece + Metasprite::attributes
    eor draw_flip
    sta piece + Metasprite::attributes
    and #FLIP_X
    beq :+
    lda piece + Metasprite::tile ; a mirrored row starts at its last tile, and runs backward
    clc
    adc piece + Metasprite::columns
    sta piece + Metasprite::tile
    dec piece + Metasprite::tile
    ldx #<-1
:   stx tile_step
    copy_word sprite_y, draw_y
next_row:
    jsr draw_row
    add_to_word sprite_y, #8
    lda piece + Metasprite::tile
    clc
    adc #SHEET_WIDTH
    sta piece + Metasprite::tile
    dec piece + Metasprite::rows
    bne next_row
    rts
.endproc

.proc draw_row
    copy_word sprite_x, draw_x
    lda piece + Metasprite::tile
    sta sprite_tile
    ldy piece + Metasprite::columns
next:
    jsr add_sprite
    add_to_word sprite_x, #8
    lda sprite_tile
    clc
    adc tile_step
    sta sprite_tile
    dey
    bne next
    rts
.endproc

; Leaves out a sprite whose corner is off the screen, which would wrap round to the other side. The
; cast of a room never needs all 64. Keeps Y.
.proc add_sprite
    lda sprite_x+1
    ora sprite_y+1
    bne done
    ldx sprite_y
    dex                         ; a sprite shows a line below its Y
    cpx #SCREEN_LINES - 1
    bcs done
    txa
    ldx oam_used
    sta oam, x
    lda sprite_tile
    sta oam+1, x
    lda piece + Metasprite::attributes
    sta oam+2, x
    lda sprite_x
    sta oam+3, x
    .repeat 4
        inx
    .endrepeat
    stx oam_used
done:
    rts
.endproc
