; Outpost: clear each room to open its gate, and beat the warden. The D-pad runs, A jumps, B fires,
; and Up with B fires upward. On an SNES pad B or A jumps, Y fires, X fires upward, and R sprints.
;
; A routine that ends with no jump or return runs on into the next.
;
; Each variant below is a build with one bug. To see it, search for its name in capitals.
;
;! variants: plain short-copy left-edge unsigned-offset forgotten-flag one-slot
;! config: gtrom.cfg

.include "hardware.inc"
.include "macros.inc"
ines_header 111, 8, 0, 8 | 2

CONTROL = CTRL_NMI | CTRL_SPRITES_AT_1000

; Calls a routine in any bank. X and Y go to it, and X, Y and the carry come back.
.macro far_call routine
    set_pointer far_address, routine
    lda #<.bank(routine)
    jsr call_in_bank
.endmacro

.include "memory.s"

SHARED_BANK = 0
.include "shared.s"
.scope bank_1
    SHARED_BANK = 1
    .include "shared.s"
.endscope
.scope bank_2
    SHARED_BANK = 2
    .include "shared.s"
.endscope
.scope bank_3
    SHARED_BANK = 3
    .include "shared.s"
.endscope

.include "metasprites.s"
.include "screens.s"
.include "save.s"

.segment "GAME"
.include "outpost/actors.inc"
.include "pad.s"
.include "sound.s"
.include "actors.s"
.include "movements.s"
.include "player.s"
.include "rooms.s"

.proc main
    ldx #$FF
    txs
    inx
    stx PPUCTRL
    stx PPUMASK
    stx DMC_FREQ
    set_register APU_FRAME, $40 ; no frame interrupt
    bit PPUSTATUS               ; the flag may be set at power-on
    wait_for_vblank
    clear_ram
    wait_for_vblank             ; the PPU has now warmed up
    far_call load_graphics
    jsr start_sound
.endproc

CURSOR_X = 84
CURSOR_Y = START_ROW * 8

.proc title
    jsr screen_off
    far_call load_progress
    set_register menu_choice, 0
    rol                         ; the carry: whether there is a save
    sta has_save
    sta menu_choice
    jsr clear_status
    far_call draw_title
    jsr draw_cursor
    jsr screen_on
.endproc

.proc title_loop
    jsr read_pad
    lda pressed
    and #PAD_UP | PAD_DOWN | PAD_SELECT
    beq :+
    lda menu_choice
    eor has_save
    sta menu_choice
:   lda pressed
    and #PAD_START
    bne start_game
    jsr draw_cursor
    jsr show_frame
    jmp title_loop
.endproc

.proc draw_cursor
    far_call clear_sprites
    set_pointer metasprite, cursor
    set_pointer draw_x, CURSOR_X
    set_pointer draw_y, CURSOR_Y
    set_register draw_flip, 0
    lda menu_choice
    beq :+
    set_register draw_y, CURSOR_Y + 16
:   far_call draw_metasprite
    rts
.endproc

.proc start_game
    lda menu_choice
    bne continue
    ldx #PROGRESS_SIZE - 1
:   sta progress, x
    dex
    bpl :-
continue:
    set_register actor_health + PLAYER, PLAYER_HEALTH
    lda #WEST_ENTRY
    jsr enter_room
.endproc

.proc main_loop
    jsr read_pad
    jsr update_actors
    jsr collide_actors
    jsr check_room_clear
    jsr draw_frame
    jsr show_frame
    lda actor_kind + PLAYER
    beq game_over
    jsr check_exits
    bcc main_loop
game_over:
    jmp title
.endproc

.proc draw_frame
    jsr draw_status
    jsr draw_gate
    jmp draw_actors
.endproc

.proc show_frame
    inc frame_ready
wait:
    lda frame_ready
    bne wait
    rts
.endproc

; Both take effect in VBlank, so no frame is ever half drawn.
.proc screen_on
    set_register screen_mask, MASK_BACKGROUND | MASK_SPRITES
    jmp show_frame
.endproc

.proc screen_off
    set_register screen_mask, 0
    jmp show_frame
.endproc
