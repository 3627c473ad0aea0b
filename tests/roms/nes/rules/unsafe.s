; `risk` does one thing that not every console or television bears, or something like it.
;! variants: magic-opcode address-opcode split-pointer below-black control-bit
;! variants: stable-opcodes whole-pointer unused-entry

.include "scene.inc"

main:
    jsr risk
    jmp idle

.macro jump_through pointer
    set_register pointer, <done
    set_register pointer + 1, >done
    sta pointer & $FF00
    .byte $6C ; JMP (), about which ca65 would warn
    .addr pointer
.endmacro

.proc risk
    ldx #0
    ldy #0
.if .defined(MAGIC_OPCODE)
    .byte $AB, 1 ; LAX #1
.elseif .defined(ADDRESS_OPCODE)
    .byte $9E, 0, 3 ; SHX $0300,Y
.elseif .defined(STABLE_OPCODES)
    .byte $87, 0, $A7, 0, $C7, 0, $0B, 1 ; SAX, LAX and DCP of $00, and ANC #1
.elseif .defined(SPLIT_POINTER)
    jump_through $03FF
.elseif .defined(WHOLE_POINTER)
    jump_through $03FE
.elseif .defined(CONTROL_BIT)
    set_register PPUCTRL, $40
.else
    set_ppu_address PALETTE + 4 + .defined(BELOW_BLACK)
    set_register PPUDATA, $0D
.endif
done:
    rts
.endproc

nmi:
irq:
    rti
