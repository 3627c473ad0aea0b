; BNROM switches all of ROM, vectors and all. The core wakes in the first of these two banks.
;! config: banks.cfg
;! variants: blank-bank stub-never-switches stubs own-program

.include "hardware.inc"
ines_header 34, 4, 0, 0

.segment "SECOND"
reset:
    sei
    jmp main
main:
    ldx #$FF
    txs
idle:
    jmp idle

.segment "SECOND_VECTORS"
    .addr reset, reset, reset

.code
.if .defined(STUB_NEVER_SWITCHES)
    sei
    jmp main
.elseif .defined(STUBS)
    lda #0
    sta * - 1
.elseif .defined(OWN_PROGRAM)
    .repeat 150
        inx
        dey
    .endrepeat
.endif

.segment "VECTORS"
.ifndef BLANK_BANK
    .addr reset, reset, reset
.endif
