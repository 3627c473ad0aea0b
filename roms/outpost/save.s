; Saves go into the cartridge's own flash. Flash is erased 4 KiB at a time, and the power may fail at
; any moment, so there are two slots: a save replaces the older, and counts only once its last byte,
; the check, is in.

.struct Record
    sequence .byte              ; one more than the save before
    progress .res ::PROGRESS_SIZE
    check    .byte
.endstruct

SECTOR_SIZE = $1000

.segment "SAVES"
slot_0: .res SECTOR_SIZE, $FF
slot_1: .res SECTOR_SIZE, $FF
OTHER_SLOT = >(slot_0 ^ slot_1) ; turns one slot's page into the other's

.segment "ZEROPAGE"
slot:   .res 2
record: .tag Record

.segment "SAVING"

; Returns with the carry set if there was a save.
.proc load_progress
    jsr read_newest_record
    bcc done
.ifdef ::FORGOTTEN_FLAG
    ; Bug: this count was not raised when the last room was added.
    ldx #PROGRESS_SIZE - 2
.else
    ldx #PROGRESS_SIZE - 1
.endif
:   lda record + Record::progress, x
    sta progress, x
    dex
    bpl :-
done:
    rts
.endproc

.proc save_progress
    jsr read_newest_record
    inc record + Record::sequence
    ldx #PROGRESS_SIZE - 1
:   lda progress, x
    sta record + Record::progress, x
    dex
    bpl :-
    jsr compute_check
    sta record + Record::check

.ifdef ::ONE_SLOT
    ; Bug: the only good save is erased to make room for the new one.
.else
    lda slot+1
    eor #OTHER_SLOT
    sta slot+1
.endif
    jsr copy_flashing_to_ram
    set_register PPUCTRL, CONTROL & ~CTRL_NMI ; a busy chip cannot give the NMI's vector either
    jsr write_record
    start_nmi CONTROL
    rts
.endproc

; Points `slot` at the newest whole record and reads it. The carry is clear if there is none.
.proc read_newest_record
    set_pointer slot, slot_0
    jsr read_record
    bcc use_slot_1
    set_register slot+1, >slot_1
    jsr read_record
    bcc use_slot_0
    lda slot_1 + Record::sequence
    sbc slot_0 + Record::sequence
    bpl use_slot_1              ; the difference is right even after the count wraps
use_slot_0:
    set_register slot+1, >slot_0
    jmp read_record
use_slot_1:
    set_register slot+1, >slot_1
    jmp read_record
.endproc

; Copies `slot` to `record`. The carry is set if it is whole.
.proc read_record
    ldy #.sizeof(Record) - 1
:   lda (slot), y
    sta record, y
    dey
    bpl :-
    jsr compute_check
    cmp record + Record::check
    beq :+
    clc
:   rts
.endproc

; The result is never $FF, which is what a byte that is yet to be written holds.
.proc compute_check
    lda #0
    ldx #Record::check - 1
:   sec
    adc record, x
    dex
    bpl :-
    and #$7F
    rts
.endproc

.import __FLASHING_LOAD__, __FLASHING_RUN__, __FLASHING_SIZE__

.proc copy_flashing_to_ram
    ldx #<__FLASHING_SIZE__
:   lda __FLASHING_LOAD__ - 1, x
    sta __FLASHING_RUN__ - 1, x
    dex
    bne :-
    rts
.endproc

; A busy chip cannot be read, so the rest runs from RAM. It waits out the longest times that the chip
; may take, rather than polling, so a save lasts as long on every cartridge and in every emulator.
.segment "FLASHING"

COMMAND_PORT = $8000 + $5555
UNLOCK_PORT  = $8000 + $2AAA
PREPARE_ERASE = $80
ERASE_SECTOR  = $30
PROGRAM_BYTE  = $A0

.proc write_record
    jsr erase_slot
    ldy #0
next:
    jsr unlock_flash
    set_register COMMAND_PORT, PROGRAM_BYTE
    lda record, y
    sta (slot), y
    ldx #8                      ; 20 microseconds
:   dex
    bne :-
    iny
    cpy #.sizeof(Record)
    bne next
    rts
.endproc

.proc erase_slot
    jsr unlock_flash
    set_register COMMAND_PORT, PREPARE_ERASE
    jsr unlock_flash
    ldy #0
    lda #ERASE_SECTOR
    sta (slot), y
    ldx #36                     ; 25 milliseconds
:   dey
    bne :-
    dex
    bne :-
    rts
.endproc

.proc unlock_flash
    set_register COMMAND_PORT, $AA
    set_register UNLOCK_PORT, $55
    rts
.endproc
