; NES: shorthand for what every program does.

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

.macro set_pointer pointer, address
    set_register pointer, <(address)
    set_register pointer+1, >(address)
.endmacro

; Zeroes all RAM but the stack's page.
.macro clear_ram
    lda #0
    tax
:   sta $00, x
    .repeat 6, page
        sta $0200 + page * $100, x
    .endrepeat
    inx
    bne :-
.endmacro

; Reading the status first keeps an NMI from coming at once, with VBlank nearly over.
.macro start_nmi control
    bit PPUSTATUS
    set_register PPUCTRL, control
.endmacro
