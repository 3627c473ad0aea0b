; Copying and filling. The "16" is the width of the length, which must not be 0.

SECTION "Memory", ROM0

; Copies bc bytes from hl to de, at 13 cycles a byte.
copy16:
    ld a, [hl+]
    ld [de], a
    inc de
    dec bc
    ld a, b
    or c
    jr nz, copy16
    ret

; Zeroes bc bytes at hl.
clear16:
    xor a
    ld [hl+], a
    dec bc
    ld a, b
    or c
    jr nz, clear16
    ret
