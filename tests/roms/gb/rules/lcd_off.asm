; Switches the LCD off, in a cartridge that also runs on a DMG.
;! rgbfix: -c
;! variants: mid-picture in-vblank line-153 twice

INCLUDE "lcd_off.inc"
