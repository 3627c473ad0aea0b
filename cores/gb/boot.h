/* Puts a console into the state in which its boot ROM hands over to the cartridge. */
#pragma once

#include <stdbool.h>

typedef struct Gb Gb;

/* RAM that the boot ROM does not touch stays as it is. */
void gb_boot(Gb *gb);
/* Fills RAM with junk first; battery RAM only if `with_save`. */
void gb_power_on(Gb *gb, bool with_save);
