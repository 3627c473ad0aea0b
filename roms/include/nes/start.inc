; Start-up code for small ROMs, which give an ines_header and define `main`, `nmi` and `irq`.
; Jumps to `main` in VBlank once the PPU has warmed up, with interrupts and rendering off.
; All memory is left as it powered on.

.include "hardware.inc"
.include "macros.inc"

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
