; What C needs before it can run, and the few routines that C cannot express.
; Variables start as zero; nothing copies initial values, so give them none.

STAT = 0x41
SCY = 0x42
SCX = 0x43
DMA = 0x46
ROM_BANK = 0x2000
OAM_DMA_IN_HRAM = 0xFF80

        .area _HEADER (ABS)
        .org 0x0040
        jp vblank_handler
        .org 0x0100
        nop
        jp start

; The order of the areas in ROM and in RAM.
        .area _CODE
        .area _HOME
        .area _GSINIT
        .area _GSFINAL
        .area _INITIALIZER
        .area _DATA
current_bank:
        .ds 1
        .area _INITIALIZED

        .area _CODE
start::
        di
        ld sp, #0xE000
        ld hl, #0xC000
        xor a, a
1$:     ld (hl+), a
        bit 2, h ; the object buffer and the variables end before 0xC400
        jr Z, 1$

        ld hl, #oam_dma
        ld c, #<OAM_DMA_IN_HRAM
        ld b, #oam_dma_end - oam_dma
2$:     ld a, (hl+)
        ldh (c), a
        inc c
        dec b
        jr NZ, 2$
        jp _main

; Runs in HRAM, as the CPU can read nothing else during the DMA's 160 cycles.
oam_dma:
        ldh (DMA), a
        ld a, #40
1$:     dec a
        jr NZ, 1$
        ret
oam_dma_end:

vblank_handler::
        push af
        ld a, (_scroll_x)
        ldh (SCX), a
        ld a, (_scroll_y)
        ldh (SCY), a
        call _send_objects
        pop af
        reti

_send_objects::
        ld a, #>_object_buffer
        jp OAM_DMA_IN_HRAM

; write_vram(address in de, value in a). No interrupt but VBlank may be enabled: any other could
; come between the check and the write.
_write_vram::
        ld l, a
1$:     ldh a, (STAT)
        and a, #2
        jr NZ, 1$
        ld a, l
        ld (de), a
        ret

; SDCC calls a __banked function through this, with its bank in e and its address in hl. The
; function expects exactly two words of ours on the stack, and returns its result in a, bc or de.
___sdcc_bcall_ehl::
        ld a, (current_bank)
        push af
        ld a, e
        call switch_bank
        call ___sdcc_call_hl
        pop hl
        ld l, a
        ld a, h
        call switch_bank
        ld a, l
        ret

switch_bank:
        ld (current_bank), a
        ld (ROM_BANK), a
        ret
