; Counts frames in `frame_count` over a blue screen, and breaks no rule.

.include "start.inc"
ines_header 0, 2, 1, 0

.zeropage
frame_count: .res 1

.code
main:
    set_register frame_count, 0
    set_ppu_address PALETTE
    set_register PPUDATA, $21
    set_ppu_address 0
    set_register PPUCTRL, CTRL_NMI
main_loop:
    jmp main_loop

nmi:
    inc frame_count
irq:
    rti
