; The variables that more than one bank uses.

ROOM_COUNT    = 3
STATUS_LENGTH = 28 ; in tiles
GATE_HEIGHT   = 6

BANK_LATCH     = $5000
STATUS_ADDRESS = NAMETABLE_0 + 3 * 32 + 2
GATE_ADDRESS   = NAMETABLE_0 + 18 * 32 + 30

.segment "ZEROPAGE"
current_bank: .res 1
far_address:  .res 2
far_bank:     .res 1
frame_ready:  .res 1 ; set by the main loop, and cleared once the frame has been uploaded
screen_mask:  .res 1
has_save:     .res 1
menu_choice:  .res 1 ; 0 is Start and 1 is Continue

; What a save holds.
progress:
room:         .res 1
room_clear:   .res ROOM_COUNT
boss_dead = room_clear + ROOM_COUNT - 1
PROGRESS_SIZE = * - progress

.segment "OAM"
oam: .res 256

.segment "BSS"
status_tiles: .res STATUS_LENGTH
gate_tiles:   .res GATE_HEIGHT
