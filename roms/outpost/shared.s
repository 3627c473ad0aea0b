; GTROM switches all 32 KiB at once, and may power on in any bank. So these routines are assembled
; into every bank at the same address: whichever is switched in, the next instruction is the same.

.segment .sprintf("VECTORS_%d", SHARED_BANK)
    .addr nmi, reset, irq

.segment .sprintf("SHARED_%d", SHARED_BANK)

.proc reset
    sei
    cld
    set_register BANK_LATCH, <.bank(::main)
    jmp ::main
.endproc

; It reads only RAM, so it never has to switch banks.
.proc nmi
    pha
    lda frame_ready
    beq done
    set_register OAMDMA, >oam
    ; The main loop is waiting, and has no use for X.
    set_ppu_address STATUS_ADDRESS
    ldx #0
:   lda status_tiles, x
    sta PPUDATA
    inx
    cpx #STATUS_LENGTH
    bne :-

    set_register PPUCTRL, CONTROL | CTRL_DOWNWARD
    .repeat 2, column
        set_ppu_address GATE_ADDRESS + column
        ldx #GATE_HEIGHT - 1
    :   lda gate_tiles, x
        sta PPUDATA
        dex
        bpl :-
    .endrepeat

    lda screen_mask
    sta PPUMASK
    set_register PPUCTRL, CONTROL
    set_register PPUSCROLL, 0
    sta PPUSCROLL
    sta frame_ready
done:
    pla
.endproc

.proc irq
    rti
.endproc

.proc jump_far
    jmp (far_address)
.endproc

; The trampoline: calls far_address in bank A, and runs on into switch_bank to come back.
.proc call_in_bank
    sta far_bank
    lda current_bank
    pha
    lda far_bank
    jsr switch_bank
    jsr jump_far
    pla
.endproc

; The instruction after the write comes from the new bank.
switch_bank:
    sta current_bank
    sta BANK_LATCH
.if .defined(::SHORT_COPY) && SHARED_BANK <> 0
    ; Bug: the copies are a byte short, as when a build script takes the last address for the end.
.else
    rts
.endif
