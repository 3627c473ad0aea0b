; Switches the LCD off in mid-picture, in a cartridge for the Color alone.
;! rgbfix: -C

INCLUDE "lcd_off.inc"
