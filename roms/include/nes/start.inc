; Start-up code for small ROMs, which give an ines_header and define `main`, `nmi` and `irq`.
; Jumps to `main` in VBlank once the PPU has warmed up, with interrupts and rendering off.
; All memory is left as it powered on.

.include "hardware.inc"

.macro set_register register, value
    lda #value
    sta register
.endmacro

.macro set_ppu_address address
    set_register PPUADDR, >(address)
    set_register PPUADDR, <(address)
.endmacro

.macro wait_for_vblank
:   bit PPUSTATUS
    bpl :-
.endmacro

.segment "VECTORS"
    .addr nmi, reset, irq

.segment "CODE"
reset:
    sei
    cld
    ldx #$FF
    txs
    inx
    stx PPUCTRL
    stx PPUMASK
    stx DMC_FREQ
    set_register APU_FRAME, $40 ; no frame interrupt
    bit PPUSTATUS               ; the flag may be set at power-on
    wait_for_vblank
    wait_for_vblank
    jmp main
