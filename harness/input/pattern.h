/* The fixed buttons that `lint` plays when it is given no input. */
#pragma once

#include "cores/console.h"

Pads pattern_pads(uint32_t frame);
