/* NROM (mapper 0): nothing is switched. */
#include "cores/nes/boards/boards.h"

const Board nes_nrom = {0};
