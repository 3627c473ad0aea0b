; Walker: a robot strolls round a pond. The D-pad walks, A plants flowers, B changes the season, and
; Select changes the scene.
;
; Each variant below is a build with one bug, and most are named after the rule that catches it. To
; see the bug, search the sources for that name in capitals: VBLANK_OVERRUN.
;
;! variants: plain
;! variants: vblank-overrun vram-blocked oam-blocked palette-blocked
;! variants: sprite-line-limit sprite-count-limit
;! variants: hdma-misaligned hdma-overrun hdma-range hdma-bank-switch hdma-stalled
;! variants: lcd-off crash uninitialized antenna empty-copy
;! rgbfix: --color-only --mbc-type MBC5 --title WALKER

INCLUDE "hardware.inc"

INCLUDE "memory.asm"
INCLUDE "video.asm"
INCLUDE "joypad.asm"
INCLUDE "objects.asm"
INCLUDE "world.asm"
INCLUDE "seasons.asm"
INCLUDE "player.asm"
INCLUDE "scenes.asm"

; Unused ROM is $FF, which is `rst $38`. A stray jump ends here, not in the middle of a routine.
SECTION "Trap", ROM0[$0038]
trap:
    rst $38

SECTION "VBlank vector", ROM0[$0040]
    jp vblank_handler

SECTION "Header", ROM0[$0100]
    nop
    jp start
    ds $0150 - @, 0 ; rgbfix fills this in

SECTION "Stack", WRAM0[$CF00]
stack:
    ds $100
.end:

SECTION "Main", ROM0

start:
    di
    ld sp, stack.end
    call init_joypad
    call init_objects
    call init_player

    call screen_off
    call clear_vram
    call init_seasons
    call init_scenes
    call draw_world
    call upload_objects
IF DEF(PALETTE_BLOCKED)
    ; Bug: with the screen already on, the colours written while a line is drawn are lost.
    call screen_on
    call load_palettes
ELSE
    call load_palettes
    call screen_on
ENDC

    xor a
    ldh [rIF], a
    ld a, IE_VBLANK
    ldh [rIE], a
    ei

; One turn for each frame. It prepares what the next VBlank will send to the hardware.
main_loop:
    call read_joypad
    call switch_scene
IF DEF(HDMA_BANK_SWITCH)
    ; Bug: move_player switches to the map's bank, while tiles are streaming from another.
    call start_stream
    call move_player
ELSE
    call move_player
    call start_stream
ENDC
    call aim_camera
    call finish_stream
IF DEF(HDMA_OVERRUN)
    ; Bug: general-purpose DMA does not wait for the PPU, which is drawing by now.
    call upload_sprite
ENDC
    call plant_flowers

    call begin_objects
    call draw_player
    call draw_friends
    call reuse_front_row

    halt ; only VBlank can end it
    jr main_loop

; All that must happen while the PPU leaves video memory alone: 1,140 cycles at most.
vblank_handler:
    push af
    push bc
    push de
    push hl
    call scroll_to_camera
    call upload_objects
IF !DEF(HDMA_OVERRUN)
    call upload_sprite
ENDC
    call turn_season
    pop hl
    pop de
    pop bc
    pop af
    reti

load_palettes:
    call load_season_palettes
    ld hl, robot_palettes
    ld b, robot_palettes.end - robot_palettes
    ld c, LOW(rOCPS)
    jp write_palettes
