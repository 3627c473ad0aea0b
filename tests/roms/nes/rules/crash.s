; `go_wrong` loses the CPU, or only seems to.
;! variants: locking-opcode brk-loop into-io open-bus code-in-ram own-brk blank-rom brk-calls

.include "scene.inc"

.bss
routine: .res 1

.code
main:
    jsr go_wrong
    jmp idle

.proc go_wrong
    nop
.if .defined(LOCKING_OPCODE)
    .byte $02
.elseif .defined(BRK_LOOP) || .defined(OWN_BRK)
    brk
    nop
.elseif .defined(BLANK_ROM)
    .res 8, 0
.elseif .defined(BRK_CALLS)
    .repeat 4, call
        .byte 0, call
    .endrepeat
.elseif .defined(INTO_IO)
    jmp PPUSTATUS
.elseif .defined(OPEN_BUS)
    jmp $5000
.else
    set_register routine, $60 ; rts
    jsr routine
.endif
    rts
.endproc

irq:
.ifdef BRK_LOOP
    brk
.endif
nmi:
    rti
