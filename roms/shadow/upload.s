; What happens in VBlank: OAM DMA, the patch's 240 bytes, and the window's 24 cells. An NTSC console
; has 2,273 cycles for it, which leaves less than seven for each byte of the patch.

.if .defined(SIMPLE_LOOP)

    .segment "BSS"
    patch_bytes: .res PATCH_BYTES

    .segment "CODE"
    ; Fifteen cycles a byte.
    .proc upload_patch
        ldx #0
    :   lda patch_bytes, x
        sta PPUDATA
        inx
        cpx #PATCH_BYTES
        bne :-
        rts
    .endproc

    prepare_upload: rts

.elseif .defined(UNROLLED_LOOP)

    .segment "BSS"
    patch_bytes: .res PATCH_BYTES

    .segment "CODE"
    ; Eight cycles a byte.
    .proc upload_patch
        .repeat ::PATCH_BYTES, byte
            lda patch_bytes + byte
            sta PPUDATA
        .endrepeat
        rts
    .endproc

    prepare_upload: rts

.else

    .segment "BSS"
    ; Six cycles a byte: a routine in RAM that is `lda #byte`, `sta PPUDATA` over and over. The patch
    ; is made right in its operands.
    upload_patch: .res PATCH_BYTES * PATCH_STRIDE + 1
    patch_bytes = upload_patch + 1

    .segment "CODE"
    .proc prepare_upload
        OPCODE_RTS = $60
        set_pointer target, upload_patch
        ldx #PATCH_BYTES
    next_byte:
        ldy #PATCH_STRIDE - 1
    :   lda template, y
        sta (target), y
        dey
        bpl :-
        lda target
        clc
        adc #PATCH_STRIDE
        sta target
        bcc :+
        inc target+1
    :   dex
        bne next_byte
        set_register upload_patch + PATCH_BYTES * PATCH_STRIDE, OPCODE_RTS
        rts
    template:
        lda #0
        sta PPUDATA
        .assert * - template = PATCH_STRIDE, error, "the stride must be the template's size"
    .endproc

.endif

; The main loop sets frame_ready only when it is about to wait, so from there on the handler is free
; to use X.
.proc nmi
    pha
    lda frame_ready
    beq done
    set_register OAMDMA, >oam   ; first, as a PAL console locks OAM early in its VBlank
    set_ppu_address FIRST_PATCH_TILE * 16
    jsr upload_patch
    jsr upload_window
    set_register PPUMASK, MASK_BACKGROUND | MASK_SPRITES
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

; Going down the columns takes four addresses, where going along the rows would take six.
.proc upload_window
    set_register PPUCTRL, CONTROL | CTRL_DOWNWARD
    ldx window_high
    .repeat ::WINDOW_COLUMNS, column
        stx PPUADDR
        lda window_low + column
        sta PPUADDR
        .repeat ::WINDOW_ROWS, row
            lda window_cells + column * WINDOW_ROWS + row
            sta PPUDATA
        .endrepeat
    .endrepeat
    rts
.endproc
