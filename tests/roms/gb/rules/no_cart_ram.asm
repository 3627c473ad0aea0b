; Enables and uses RAM that the cartridge does not have.
;! rgbfix: -m MBC5
;! variants: enabled

INCLUDE "cart_ram.inc"
