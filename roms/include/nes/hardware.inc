; NES: registers by their NESdev wiki names, and the cartridge file's header.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
OAMDATA   = $2004
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
DMC_FREQ  = $4010
OAMDMA    = $4014
SND_CHN   = $4015
JOY1      = $4016
JOY2      = $4017
APU_FRAME = $4017

CTRL_NMI          = $80
CTRL_TALL_SPRITES = $20
CTRL_SPRITES_AT_1000 = $08
CTRL_DOWNWARD     = $04 ; PPUDATA steps by a row of the nametable
MASK_SPRITES      = $14 ; with the leftmost eight pixels
MASK_BACKGROUND   = $0A

NAMETABLE_0 = $2000
PALETTE     = $3F00

; Sizes are in banks of 16 and 8 KiB; no CHR bank means CHR RAM.
; Flags: 1 is vertical mirroring, 2 a battery, 8 four screens.
.macro ines_header mapper, prg_banks, chr_banks, flags
    .pushseg
    .segment "HEADER"
    .byte "NES", $1A, prg_banks, chr_banks, ((mapper & $0F) << 4) | flags, mapper & $F0
    .res 8, 0
    .popseg
.endmacro
