; One transfer to VRAM, begun by `start_transfer`.
;! rgbfix: -C -m MBC5+RAM -r 2
;! variants: in-vblank source-misaligned destination-misaligned destination-top-bits
;! variants: overrun in-hblank lcd-off from-vram from-echo into-vram past-the-end up-to-the-end
;! variants: streamed across-banks source-bank vram-bank bank-and-back other-bank
;! variants: halted switched-off cancelled

INCLUDE "scene.inc"

DEF SOURCE EQUS "tiles"
DEF DESTINATION = SPARE_TILES
DEF BLOCKS = 8
DEF STREAMS = DEF(STREAMED) || DEF(ACROSS_BANKS) || DEF(SOURCE_BANK) || DEF(VRAM_BANK) || \
    DEF(BANK_AND_BACK) || DEF(OTHER_BANK) || DEF(HALTED) || DEF(SWITCHED_OFF) || DEF(CANCELLED)

IF DEF(SOURCE_MISALIGNED)
    REDEF SOURCE EQUS "tiles + 3"
ELIF DEF(FROM_VRAM)
    REDEF SOURCE EQUS "VRAM_START"
ELIF DEF(FROM_ECHO)
    REDEF SOURCE EQUS "$E000"
ELIF DEF(INTO_VRAM)
    REDEF SOURCE EQUS "$7FF0"
ELIF DEF(ACROSS_BANKS)
    REDEF SOURCE EQUS "$3FC0"
ELIF DEF(DESTINATION_MISALIGNED)
    DEF DESTINATION += 5
ELIF DEF(DESTINATION_TOP_BITS)
    DEF DESTINATION &= $1FFF
ELIF DEF(PAST_THE_END)
    DEF DESTINATION = $9FC0
ELIF DEF(UP_TO_THE_END)
    DEF DESTINATION = $9F80
ELIF DEF(OVERRUN) || DEF(LCD_OFF)
    DEF BLOCKS = 128
ELIF DEF(IN_HBLANK)
    DEF BLOCKS = 2
ENDC

SECTION "VBlank", ROM0[$0040]
    reti

SECTION "Main", ROM0[$0200]
main:
IF !DEF(LCD_OFF)
    set_register rLCDC, SHOW_ALL
    IF DEF(SWITCHED_OFF)
        wait_for_line 140
    ELIF STREAMS || DEF(IN_HBLANK)
        wait_for_line 10
    ELSE
        wait_for_line 149
    ENDC
ENDC
    call start_transfer

IF DEF(SOURCE_BANK) || DEF(VRAM_BANK) || DEF(BANK_AND_BACK) || DEF(OTHER_BANK)
    wait_for_line 13
    IF DEF(VRAM_BANK)
        set_register rVBK, 1
    ELIF DEF(OTHER_BANK)
        set_register rSVBK, 2
    ELSE
        ld a, 2
        ld [rROMB], a
    ENDC
    IF DEF(BANK_AND_BACK)
        dec a
        ld [rROMB], a
    ENDC
ELIF DEF(SWITCHED_OFF)
    wait_for_line SCREEN_HEIGHT
    set_register rLCDC, 0
ELIF DEF(HALTED) || DEF(CANCELLED)
    IF DEF(CANCELLED)
        set_register rHDMA5, 0
    ENDC
    enable_interrupts IE_VBLANK
    halt
ENDC
    jp idle

start_transfer:
    set_register rHDMA1, HIGH({SOURCE})
    set_register rHDMA2, LOW({SOURCE})
    set_register rHDMA3, HIGH(DESTINATION)
    set_register rHDMA4, LOW(DESTINATION)
IF DEF(IN_HBLANK)
    wait_for_mode 0
ENDC
    set_register rHDMA5, STREAMS * HDMA_HBLANK | (BLOCKS - 1)
    ret

SECTION "Tiles", ROMX[$4000], BANK[1]
tiles:
    ds 128 * TILE_BYTES, $A5

SECTION "Other tiles", ROMX[$4000], BANK[2]
    ds 128 * TILE_BYTES, $5A
